import assert from "node:assert/strict";
import { DT, near, scene, type Stage, STAND } from "./stage.js";

const refuses = (code: string, message: RegExp, call: () => unknown) =>
  assert.throws(call, { name: "SlideError", code, message });
/** What a game without types could pass. */
const bad = (value: unknown) => value as never;

function staysUsable(stage: Stage): void {
  const player = stage.player(10, 2);
  stage.walk(player, 0, 60);
  near(player.position.y, STAND);
}

scene("bad input names its cause, and changes nothing", (stage) => {
  const { slide, world, R } = stage;
  const [player, floor, gait] = [stage.player(), stage.floor(), new slide.Locomotion()];
  const controller = new slide.KinematicCharacterController(world, 0.02);
  stage.walk(player, 1, 5);
  const [state, settings] = [player.state(), player.settings];

  refuses("NotFinite", /`dt` is NaN/, () => player.moveAndSlide(NaN));
  refuses("Negative", /`dt` is -1/, () => player.moveAndSlide(-1));
  refuses("WrongType", /`position.y` is undefined/, () => player.teleport(bad({ x: 1 })));
  refuses("NotFinite", /`velocity.x`/, () => player.launch(stage.v(1e300, 0)));
  refuses("Negative", /`stepHeight` is -1/, () => player.setSettings({ skin: 0.1, stepHeight: -1 }));
  refuses("AngleOutOfRange", /`floorMaxAngle`.*degrees/, () => player.setSettings({ floorMaxAngle: 45 }));
  refuses("UnknownSetting", /`stepheight`/, () => player.setSettings(bad({ stepheight: 1 })));
  refuses("WrongType", /`motionMode`.*grounded, floating/, () => player.setSettings(bad({ motionMode: "flying" })));
  refuses("WrongType", /`collideMask`.*65535/, () => player.setSettings({ collideMask: 0x1_0000 }));
  refuses("BadState", /damaged/, () => player.restore(state.slice(0, 20)));
  refuses("UnsupportedShape", /cannot be swept/, () => player.setShape(new R.HalfSpace(stage.v(0, 1))));
  refuses("UnsupportedShape", /index with no vertex/, () =>
    player.setShape(new R.TriMesh(new Float32Array(6), Uint32Array.of(0, 1, 9))),
  );
  refuses("Negative", /`topSpeed`/, () => new slide.Locomotion({ topSpeed: -1 }).drive(player, stage.v(1, 0), true));
  refuses("NotFinite", /`wish.x`/, () => gait.drive(player, stage.v(NaN, 0), false));
  refuses("ZeroDirection", /side` is a zero/, () => new slide.Surfaces(world).setOneWay(floor, stage.v(0, 0)));
  refuses("NotFinite", /`desiredTranslationDelta.y`/, () =>
    controller.computeColliderMovement(floor, stage.v(0, Infinity)),
  );
  refuses("WrongType", /`world`/, () => new slide.KinematicCharacterController(bad(0.02), 0.02));
  refuses(
    "NotKinematic",
    /kinematic/,
    () => new slide.CharacterBody(world, stage.body(R.RigidBodyDesc.fixed(), 30, 9, R.ColliderDesc.ball(1))),
  );
  refuses(
    "NoCollider",
    /collider/,
    () => new slide.CharacterBody(world, world.createRigidBody(R.RigidBodyDesc.kinematicPositionBased())),
  );

  const { y } = player.velocity;
  player.velocity.y = NaN;
  refuses("NotFinite", /`velocity.y` is NaN/, () => player.moveAndSlide(DT));
  assert.ok(player.isOnFloor);
  player.velocity.y = 1e30;
  refuses("TooLong", /teleport/, () => player.moveAndSlide(DT));
  player.velocity.y = y;
  assert.deepEqual([player.state(), player.settings], [state, settings]);
  staysUsable(stage);
});

scene("what a filter throws reaches the game, and the move is not made", (stage) => {
  const [player] = [stage.player(), stage.floor(), stage.block(1, 0, 2, 3)];
  player.velocity = stage.v(60, 0);
  const [state, fail] = [player.state(), () => assert.fail("mine")];
  player.setHitFilter(fail);
  assert.throws(() => player.moveAndSlide(), /mine/);
  player.setHitFilter(null);
  player.setColliderFilter(fail);
  assert.throws(() => player.moveAndSlide(), /mine/);
  player.setColliderFilter(() => player.moveAndSlide());
  refuses("Reentered", /filter/, () => player.moveAndSlide());
  player.setColliderFilter(null);
  assert.deepEqual(player.state(), state);
  player.moveAndSlide();
  near(stage.x(player.position), 0.58);
});

scene("what was freed or removed is refused", (stage) => {
  const [freed, removed, orphan] = [stage.player(), stage.player(3), stage.player(6), stage.floor()];
  const controller = new stage.slide.KinematicCharacterController(stage.world, 0.02);
  const body = stage.world.getRigidBody(removed.rigidBody.handle);
  const collider = body.collider(0);
  freed.free();
  freed.free();
  refuses("Freed", /freed/, () => freed.moveAndSlide());
  stage.world.removeRigidBody(body);
  staysUsable(stage);
  refuses("BodyRemoved", /removed/, () => removed.isOnFloor);
  refuses("ColliderRemoved", /removed/, () => controller.computeColliderMovement(collider, stage.v(1, 0)));
  staysUsable(stage);
  stage.world.free();
  refuses("WorldFreed", /world was freed/, () => orphan.moveAndSlide());
  orphan.free();
});
