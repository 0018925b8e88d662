// A character that sees only what is mirrored goes where one in a whole native world does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { CharacterBody, init } from "rapier-slide-3d";
import R from "rapier3d-newest";

type Numbers = [number, number, number, number];
interface Room {
  boxes: [size: Numbers, place: Numbers, turn: Numbers][];
  ticks: [lift: Numbers, velocity: Numbers, position: Numbers][];
}

const vector = ([x, y, z]: Numbers) => ({ x, y, z });

/** The furthest that it ever is from the native character, in metres. */
function play({ boxes, ticks }: Room): number {
  const world = new R.World({ x: 0, y: -9.81, z: 0 });
  for (const [[x, y, z], place, turn] of boxes) {
    world.createCollider(
      R.ColliderDesc.cuboid(x, y, z)
        .setTranslation(place[0], place[1], place[2])
        .setRotation({ ...vector(turn), w: turn[3] }),
    );
  }
  const lift = world.createRigidBody(R.RigidBodyDesc.kinematicPositionBased());
  const body = world.createRigidBody(R.RigidBodyDesc.kinematicPositionBased().setTranslation(0, 3, 0));
  world.createCollider(R.ColliderDesc.cuboid(1.5, 0.2, 1.5), lift);
  world.createCollider(R.ColliderDesc.capsule(0.5, 0.4), body);
  const player = new CharacterBody(world, body, { stepHeight: 0.3 });
  const gaps = ticks.map(([target, velocity, [x, y, z]]) => {
    lift.setNextKinematicTranslation(vector(target));
    player.velocity = vector(velocity);
    player.moveAndSlide();
    world.step();
    const { position } = player;
    return Math.hypot(position.x - x, position.y - y, position.z - z);
  });
  world.free();
  return Math.max(...gaps);
}

test("random rooms match the native crate within a millimetre", async () => {
  await Promise.all([R.init(), init()]);
  const options = { cwd: new URL("../..", import.meta.url), encoding: "utf8", maxBuffer: 1e8 } as const;
  const lines = execFileSync("cargo", ["run", "--quiet", "--example", "rooms"], options).trim().split("\n");
  const gaps = lines.map((line) => play(JSON.parse(line) as Room));
  assert.equal(gaps.length, 40);
  assert.deepEqual(
    [...gaps.entries()].filter(([, gap]) => !(gap < 1e-3)),
    [],
  );
});
