import assert from "node:assert/strict";
import type { KinematicCharacterController } from "rapier-slide-3d";
import type { Collider, RigidBody } from "rapier3d-newest";
import { DT, near, scene, type Stage, STAND } from "./stage.js";

type Controller = KinematicCharacterController<Collider>;

const controllerFor = ({ slide, world }: Stage): Controller => new slide.KinematicCharacterController(world, 0.02);

function walk(
  stage: Stage,
  controller: Controller,
  body: RigidBody,
  speed: number,
  ticks: number,
  before?: () => void,
) {
  for (let tick = 0; tick < ticks; tick++) {
    before?.();
    controller.computeColliderMovement(body.collider(0), stage.v(speed * DT, -DT));
    const [from, by] = [body.translation(), controller.computedMovement()];
    body.setNextKinematicTranslation({ x: from.x + by.x, y: from.y + by.y, z: from.z + by.z });
    stage.world.step();
  }
}

scene("it has every method of Rapier's controller, with the same defaults", (stage) => {
  const [ours, theirs] = [controllerFor(stage), stage.world.createCharacterController(0.02)];
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(theirs));
  assert.deepEqual(
    names.filter((name) => !(name in ours)),
    [],
  );
  for (const name of ["offset", "maxSlopeClimbAngle", "minSlopeSlideAngle", "normalNudgeFactor"] as const)
    near(ours[name](), theirs[name](), 1e-6);
  for (const name of [
    "slideEnabled",
    "autostepEnabled",
    "snapToGroundEnabled",
    "applyImpulsesToDynamicBodies",
    "characterMass",
  ] as const) {
    assert.equal(ours[name](), theirs[name](), name);
  }
});

scene("it keeps its speed up to a wall, and reports that", (stage) => {
  const [controller, body, , wall] = [controllerFor(stage), stage.capsule(), stage.floor(), stage.block(5, 0, 6, 3)];
  walk(stage, controller, body, 4, 60);
  near(stage.x(body.translation()), 4);
  walk(stage, controller, body, 4, 30);
  near(stage.x(body.translation()), 4.58);
  assert.ok(controller.computedGrounded());
  const hits = Array.from({ length: controller.numComputedCollisions() }, (_, index) =>
    controller.computedCollision(index),
  );
  const hit = hits.find((hit) => hit?.collider === wall);
  near(stage.x(hit?.normal1 ?? null), -1);
  near(stage.x(hit?.witness1 ?? null), 5);
  near(stage.x(hit?.witness2 ?? null), 4.98);
  assert.equal(controller.computedCollision(hits.length), null);
  near(controller.computedCollision(0, new stage.R.CharacterCollision())?.toi, 0);
});

scene("it climbs stairs only with autostep", (stage) => {
  const [controller, body] = [controllerFor(stage), stage.capsule()];
  stage.floor();
  for (let step = 1; step <= 4; step++) stage.block(step * 0.5 + 1, 0, 20, step * 0.25);
  walk(stage, controller, body, 3, 60);
  near(body.translation().y, STAND);
  controller.enableAutostep(0.3, 0.2, true);
  walk(stage, controller, body, 3, 90);
  near(body.translation().y, 1 + STAND);
});

scene("its three filters let it through", (stage) => {
  const [controller, body, wall] = [controllerFor(stage), stage.capsule(), stage.block(1, -5, 2, 5)];
  wall.setCollisionGroups(0x0002_ffff);
  stage.world.step();
  const reach = (flags?: number, groups?: number, predicate?: (collider: Collider) => boolean) => {
    controller.computeColliderMovement(body.collider(0), stage.v(3, 0), flags, groups, predicate);
    return stage.x(controller.computedMovement());
  };
  near(reach(), 0.58);
  near(reach(stage.R.QueryFilterFlags.EXCLUDE_FIXED), 3);
  near(reach(stage.R.QueryFilterFlags.EXCLUDE_DYNAMIC), 0.58);
  near(reach(0, 0xffff_fffd), 3);
  near(reach(0, 0xffff_0002), 0.58);
  near(
    reach(0, undefined, (collider) => collider !== wall),
    3,
  );
  near(
    reach(0, undefined, () => true),
    0.58,
  );
});

scene("it pushes a crate only if asked to", (stage) => {
  const [controller, body] = [controllerFor(stage), stage.capsule()];
  stage.floor();
  const crate = stage.body(stage.R.RigidBodyDesc.dynamic().lockRotations(), 2, 0.75, stage.cuboid(1, 1.5));
  walk(stage, controller, body, 2, 90);
  near(stage.x(crate.translation()), 2, 0.01);
  controller.setApplyImpulsesToDynamicBodies(true);
  controller.setCharacterMass(80);
  walk(stage, controller, body, 2, 60);
  const pushed = stage.x(crate.translation()) - 2;
  assert.ok(pushed > 0.5 && pushed <= 2, `the crate went ${pushed} m, and the wish was for 2`);
});

scene("a ferry carries it past a post that its speed alone would not reach", (stage) => {
  const [controller, body] = [controllerFor(stage), stage.capsule()];
  const ferry = stage.body(stage.R.RigidBodyDesc.kinematicVelocityBased(), 0, -0.5, stage.cuboid(100, 1));
  stage.block(10, 0.5, 11, 3);
  walk(stage, controller, body, 0, 2);
  ferry.setLinvel(stage.v(30, 0), true);
  walk(stage, controller, body, 0, 10);
  near(stage.x(body.translation()), 5);
  walk(stage, controller, body, 0, 20);
  near(stage.x(body.translation()), 9.58, 0.01);
});

scene("one controller serves several colliders", (stage) => {
  const [controller, left, right] = [controllerFor(stage), stage.capsule(-20), stage.capsule(20)];
  stage.floor();
  for (let tick = 0; tick < 30; tick++) {
    walk(stage, controller, left, 2, 1);
    walk(stage, controller, right, -4, 1);
  }
  near(stage.x(left.translation()), -19);
  near(stage.x(right.translation()), 18);
});

scene("it passes up through a one-way, and lands on it", (stage) => {
  const [controller, body] = [controllerFor(stage), stage.capsule()];
  new stage.slide.Surfaces(stage.world).setOneWay(stage.block(-5, 2.9, 5, 3), stage.v(0, 1));
  controller.computeColliderMovement(body.collider(0), stage.v(0, 4));
  near(controller.computedMovement().y, 4);
  body.setTranslation(stage.v(0, 4 + STAND), true);
  walk(stage, controller, body, 0, 90);
  near(body.translation().y, 3 + STAND);
});
