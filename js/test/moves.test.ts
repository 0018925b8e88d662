// `Locomotion`, saved state and replay.

import assert from "node:assert/strict";
import type { Locomotion, Vector } from "rapier-slide-3d";
import { DT, near, type Player, scene, type Stage, STAND } from "./stage.js";

/** Plays `ticks`, and returns the greatest height. */
function play(
  stage: Stage,
  gait: Locomotion,
  player: Player,
  wish: Vector,
  ticks: number,
  jumps?: (tick: number) => boolean,
) {
  let highest = -Infinity;
  for (let tick = 0; tick < ticks; tick++) {
    gait.drive(player, wish, jumps?.(tick) ?? false);
    player.moveAndSlide();
    stage.world.step();
    highest = Math.max(highest, player.position.y);
  }
  return highest;
}

scene("it jumps as high as asked, twice, and dashes", (stage) => {
  const [player, gait, still] = [
    stage.player(),
    new stage.slide.Locomotion({ jumpHeight: 1.5 }),
    stage.v(0, 0),
    stage.floor(),
  ];
  near(
    play(stage, gait, player, still, 90, (tick) => tick > 1),
    STAND + 1.5,
  );
  gait.setSettings({ airJumps: 1 });
  near(
    play(stage, gait, player, still, 150, (tick) => tick > 1 && tick !== 35),
    STAND + 3,
    0.01,
  );
  assert.equal(gait.activity(player), "idle");
  assert.ok(gait.dash(player, stage.v(1, 0)));
  play(stage, gait, player, still, 6);
  assert.equal(gait.activity(player), "dashing");
  near(stage.x(player.position), 1.5);
  play(stage, gait, player, still, 60);
  gait.setFacing(player, stage.v(-3, 0));
  near(stage.x(gait.facing(player)), -1);
  gait.jump(player, 2.5);
  near(play(stage, gait, player, still, 60), STAND + 2.5);
});

scene("it crouches through a tunnel, and stands up after it", (stage) => {
  const [player, gait] = [stage.player(), new stage.slide.Locomotion(), stage.floor(), stage.block(1, 1.2, 4, 2)];
  const [shapes, own] = [
    [new stage.R.Capsule(0.5, 0.4), new stage.R.Capsule(0.1, 0.4)] as const,
    player.rigidBody.collider(0),
  ];
  const go = (ticks: number, isDown: boolean) =>
    play(stage, gait, player, stage.v(1, 0), ticks, () => gait.crouch(player, shapes, isDown) && false);
  go(50, true);
  go(10, false);
  assert.ok(gait.isCrouching(player));
  near(own.halfHeight(), 0.1);
  near(own.translation().y, 0.52);
  go(90, false);
  near(own.halfHeight(), 0.5);
  near(own.translation().y, STAND);
  assert.ok(stage.x(player.position) > 5);
});

scene("a rig with its origin at its feet keeps it there in another shape", (stage) => {
  stage.floor();
  const body = stage.body(
    stage.R.RigidBodyDesc.kinematicPositionBased(),
    0,
    0.02,
    stage.at(stage.R.ColliderDesc.capsule(0.5, 0.4), 0, 0.9),
  );
  const player = new stage.slide.CharacterBody(stage.world, body);
  stage.walk(player, 0, 2);
  assert.ok(player.setShape(new stage.R.Capsule(0.1, 0.4)));
  stage.walk(player, 1, 30);
  near(body.translation().y, 0.02);
  near(body.collider(0).translation().y, 0.52);
});

scene("it climbs a ladder, and floats in water", (stage) => {
  const [player, gait, surfaces] = [
    stage.player(),
    new stage.slide.Locomotion(),
    new stage.slide.Surfaces(stage.world),
  ];
  const [ladder, pool] = [stage.block(0.3, 0, 0.6, 9), stage.block(15, 0, 25, 5), stage.floor()];
  for (const sensor of [ladder, pool]) sensor.setSensor(true);
  surfaces.setLadder(ladder, stage.v(-1, 0));
  surfaces.setWater(pool);
  play(stage, gait, player, stage.v(0, 1), 60);
  assert.equal(gait.activity(player), "climbing");
  near(player.position.y, STAND + 2.5, 0.1);
  player.teleport(stage.v(20, 2));
  play(stage, gait, player, stage.v(0, 0), 400);
  assert.equal(gait.activity(player), "swimming");
  near(player.submersion()?.fraction, 0.7, 0.01);
});

function ferryScene(stage: Stage) {
  stage.block(30, 0, 31, 1);
  const ferry = stage.body(
    stage.R.RigidBodyDesc.kinematicVelocityBased().setLinvel(3 * stage.side, 1, 0),
    0,
    -0.5,
    stage.cuboid(12, 1),
  );
  const [player, gait] = [stage.player(), new stage.slide.Locomotion()];
  play(stage, gait, player, stage.v(0.3, 0), 40, (tick) => tick > 20);
  return { ferry, player, gait };
}

scene("a jump over a ferry goes on the same after a snapshot", (stage) => {
  const { player, gait } = ferryScene(stage);
  const [snapshot, state, handle] = [stage.world.takeSnapshot(), player.state(), player.rigidBody.handle];
  play(stage, gait, player, stage.v(-0.3, 0), 60, () => true);
  const end = [player.position, player.velocity];
  stage.world.free();
  stage.world = stage.R.World.restoreSnapshot(snapshot);
  const again = new stage.slide.CharacterBody(stage.world, stage.world.getRigidBody(handle));
  again.restore(state);
  play(stage, gait, again, stage.v(-0.3, 0), 60, () => true);
  assert.ok(again.isOnFloor);
  assert.deepEqual([again.position, again.velocity], end);
});

scene("a replay on a ferry ends where the character was", (stage) => {
  const { ferry, player, gait } = ferryScene(stage);
  const [state, motions, wish] = [player.state(), [] as ReturnType<typeof stage.slide.motionOf>[], stage.v(-0.3, 0)];
  play(stage, gait, player, wish, 60, () => motions.push(stage.slide.motionOf(ferry)) < 0);
  const [end, ferryEnd] = [player.position, ferry.translation()];
  player.replay(state, motions, (motion, past) => {
    past.putBack(ferry, motion);
    gait.drive(player, wish, false, DT);
    player.moveAndSlide(DT);
  });
  assert.deepEqual([player.position, { ...player.rigidBody.translation() }, ferry.translation()], [end, end, ferryEnd]);
});
