// Microseconds for a capsule's move, with the game's own reads and writes, beside Rapier's controller.

import { CharacterBody, init, KinematicCharacterController } from "rapier-slide-3d";
import newest, { type World } from "rapier3d-newest";
import oldest from "rapier3d-oldest";
import react from "rapier3d-react";

type Rapier = typeof newest;

const [DT, TURNS, TICKS] = [1 / 60, 15, 400];

function flat(R: Rapier, world: World): void {
  world.createCollider(R.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
}

function mesh(R: Rapier, world: World, cell: number): void {
  const [count, points, triangles] = [Math.round(12 / cell), [] as number[], [] as number[]];
  for (let row = 0; row <= count; row++) {
    for (let column = 0; column <= count; column++) {
      const [x, z, at] = [column * cell - 6, row * cell - 6, row * (count + 1) + column];
      points.push(x, 0.1 * Math.sin(x) * Math.cos(z) - 0.1, z);
      if (row < count && column < count)
        triangles.push(at, at + count + 1, at + 1, at + 1, at + count + 1, at + count + 2);
    }
  }
  world.createCollider(R.ColliderDesc.trimesh(Float32Array.from(points), Uint32Array.from(triangles)));
}

/** Two rings of boxes, on each side of the walker's round. */
function boxes(R: Rapier, world: World, kind: "fixed" | "asleep" | "awake"): void {
  flat(R, world);
  for (let box = 0; box < 20; box++) {
    const [radius, angle] = box < 4 ? [0.5, (box * Math.PI) / 2] : [2.5, (box * Math.PI) / 8];
    const desc = kind === "fixed" ? R.RigidBodyDesc.fixed() : R.RigidBodyDesc.dynamic().setCanSleep(kind === "asleep");
    const body = world.createRigidBody(desc.setTranslation(radius * Math.cos(angle), 0.2, radius * Math.sin(angle)));
    world.createCollider(R.ColliderDesc.cuboid(0.2, 0.2, 0.2), body);
  }
}

const levels: Record<string, (R: Rapier, world: World) => void> = {
  "flat floor": flat,
  "mesh, 50 cm cells": (R, world) => mesh(R, world, 0.5),
  "mesh, 10 cm cells": (R, world) => mesh(R, world, 0.1),
  "20 fixed boxes": (R, world) => boxes(R, world, "fixed"),
  "20 dynamic boxes, asleep": (R, world) => boxes(R, world, "asleep"),
  "20 dynamic boxes, awake": (R, world) => boxes(R, world, "awake"),
};

/** Returns a function that plays one turn, and gives the microseconds of a move in it. */
function walker(
  R: Rapier,
  level: (R: Rapier, world: World) => void,
  kind: "Rapier" | "drop-in" | "body",
): () => number {
  const world = new R.World({ x: 0, y: -9.81, z: 0 });
  level(R, world);
  const body = world.createRigidBody(R.RigidBodyDesc.kinematicPositionBased().setTranslation(1.5, 1, 0));
  const collider = world.createCollider(R.ColliderDesc.capsule(0.5, 0.4), body);
  const controller =
    kind === "Rapier" ? world.createCharacterController(0.02) : new KinematicCharacterController(world, 0.02);
  controller.enableAutostep(0.3, 0.2, false);
  controller.enableSnapToGround(0.1);
  const player = kind === "body" ? new CharacterBody(world, body, { stepHeight: 0.3 }) : null;
  let isGrounded = false;
  return () => {
    let time = 0;
    for (let tick = 0; tick < TICKS; tick++) {
      const at = body.translation();
      const inward = 1.5 / Math.hypot(at.x, at.z) - 1;
      const velocity = { x: -2 * at.z + 20 * inward * at.x, y: -1, z: 2 * at.x + 20 * inward * at.z };
      const start = performance.now();
      if (player) {
        player.velocity = velocity;
        player.moveAndSlide(DT);
        isGrounded ||= player.isOnFloor;
      } else {
        controller.computeColliderMovement(collider, { x: velocity.x * DT, y: velocity.y * DT, z: velocity.z * DT });
        const [from, by] = [body.translation(), controller.computedMovement()];
        body.setNextKinematicTranslation({ x: from.x + by.x, y: from.y + by.y, z: from.z + by.z });
        isGrounded ||= controller.computedGrounded();
      }
      time += performance.now() - start;
      world.step();
    }
    if (!isGrounded) throw new Error(`${kind} never stood on the level`);
    return (1000 * time) / TICKS;
  };
}

await init();
const table: Record<string, Record<string, string>> = {};
for (const R of [newest, react, oldest] as Rapier[]) {
  await R.init();
  for (const [name, level] of Object.entries(levels)) {
    const walkers = (["Rapier", "drop-in", "body"] as const).map((kind) => walker(R, level, kind));
    const turns = Array.from({ length: TURNS }, () => walkers.map((turn) => turn()));
    const best = walkers.map((_, kind) => Math.min(...turns.map((turn) => turn[kind] ?? NaN)).toFixed(1));
    (table[name] ??= {})[R.version()] = best.join(" / ");
  }
}
console.log("Rapier's / drop-in / body, in the fastest of the turns that they take");
console.table(table);
