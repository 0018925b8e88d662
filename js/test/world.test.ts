// That the shadow follows the game's world.

import assert from "node:assert/strict";
import type { ColliderDesc } from "rapier3d-newest";
import { DT, near, type Player, scene, type Stage, STAND } from "./stage.js";

/** Floors whose top is at 1 over the origin, with the Rapier that first has each. */
function floors(
  { R: { ColliderDesc: D }, is3d, v, turn, side }: Stage,
  stage: Stage,
): [string, number, () => ColliderDesc | null][] {
  const at = v.bind(stage);
  const points = (...pairs: [number, number][]) =>
    Float32Array.from(
      is3d ? [-3, 3].flatMap((z) => pairs.flatMap(([x, y]) => [x, y, z])) : pairs.flatMap(([x, y]) => [x * side, y]),
    );
  const box = points([-3, 0], [3, 0], [3, 1], [-3, 1]);
  const [a, b, c] = is3d
    ? [
        { x: -3, y: 1, z: -3 },
        { x: 0, y: 1, z: 3 },
        { x: 3, y: 1, z: -3 },
      ]
    : [at(-3, 1), at(0, 0), at(3, 1)];
  const call = (make: unknown, ...numbers: unknown[]) => (make as (...all: unknown[]) => ColliderDesc)(...numbers);
  const cells = [-1, 0].flatMap((x) => (is3d ? [x, 0, -1, x, 0, 0] : [x, 0]));
  const both: ReturnType<typeof floors> = [
    ["ball", 14, () => D.ball(1)],
    ["capsule", 14, () => D.capsule(0.25, 0.75)],
    ["round box", 14, () => (is3d ? D.roundCuboid(2, 0.75, 2, 0.25) : call(D.roundCuboid, 2, 0.75, 0.25))],
    ["segment", 14, () => D.segment(at(-3, 1), at(3, 1))],
    ["triangle", 14, () => D.triangle(a, b, c)],
    ["round triangle", 14, () => stage.at(D.roundTriangle(a, b, c, 0.25), 0, -0.25)],
    ["polyline", 14, () => D.polyline(Float32Array.from([at(-3, 1), at(3, 1)].flatMap(Object.values)))],
    ["hull", 14, () => D.convexHull(box)],
    ["round hull", 14, () => stage.at(D.roundConvexHull(box, 0.25) as ColliderDesc, 0, -0.25)],
    ["mesh", 14, () => D.trimesh(Float32Array.from([a, b, c].flatMap(Object.values)), Uint32Array.of(0, 1, 2))],
    [
      "heightfield",
      14,
      () =>
        is3d
          ? D.heightfield(2, 3, new Float32Array(12).fill(0.5), { x: 8, y: 2, z: 8 })
          : call(D.heightfield, new Float32Array(4).fill(0.5), { x: 8, y: 2 }),
    ],
    ["half-space", 14, () => stage.at(new D(new stage.R.HalfSpace(at(0, 1))), 0, 1)],
    ["voxels", 16, () => D.voxels(Int32Array.from(cells), { x: 1, y: 1, z: 1 })],
    ["compound", 20, () => new D(new stage.R.Compound([new stage.R.Ball(0.5)], [at(0, 0.5)], [turn.call(stage, 0)]))],
  ];
  const only3d: ReturnType<typeof floors> = [
    ["cylinder", 14, () => D.cylinder(1, 2)],
    ["round cylinder", 14, () => D.roundCylinder(0.75, 2, 0.25)],
    ["cone", 14, () => D.cone(1, 2).setRotation(turn.call(stage, Math.PI))],
    ["round cone", 14, () => D.roundCone(0.75, 2, 0.25).setRotation(turn.call(stage, Math.PI))],
  ];
  return is3d ? [...both, ...only3d] : both;
}

scene("it lands on every shape", (stage) => {
  for (const [name, since, make] of floors(stage, stage)) {
    if (stage.version < since) continue;
    stage.world = new stage.R.World(stage.v(0, -9.81));
    const [floor, player] = [stage.world.createCollider(make() as ColliderDesc), stage.player(0, 3)];
    stage.walk(player, 0, 45);
    assert.ok(
      player.floorCollider === floor && Math.abs(player.position.y - 1 - STAND) < 2e-3,
      `${name}: ${player.position.y}`,
    );
  }
});

scene("a wall that is added blocks in the same tick, and before any step", (stage) => {
  const [player] = [stage.player(), stage.floor(), stage.block(1, 0, 2, 3)];
  stage.walk(player, 120, 1);
  near(stage.x(player.position), 0.58);
  stage.walk(player, 0, 3);
  stage.block(-2, 0, -1, 3);
  stage.walk(player, -240, 1);
  near(stage.x(player.position), -0.58);
});

scene("a floor that is replaced in one tick goes on bearing it", (stage) => {
  const player = stage.player();
  let floor = stage.floor();
  stage.walk(player, 1, 600, () => {
    stage.world.removeCollider(floor, true);
    floor = stage.floor();
  });
  assert.equal(player.floorCollider, floor);
  near(player.position.y, STAND);
  near(stage.x(player.position), 10, 0.01);
});

scene("a wall that is moved, resized, disabled or removed blocks as it is now", (stage) => {
  const [player, wall] = [stage.player(), stage.block(2, 0, 3, 3), stage.floor()];
  const stop = () => {
    player.teleport(stage.v(0, STAND));
    stage.world.step();
    stage.walk(player, 6, 60);
    return stage.x(player.position);
  };
  near(stop(), 1.58);
  wall.setTranslation(stage.v(4.5, 1.5));
  near(stop(), 3.58);
  wall.setHalfExtents({ x: 1.5, y: 1.5, z: 1 });
  near(stop(), 2.58);
  wall.setShape(new stage.R.Capsule(2, 0.25));
  near(stop(), 3.83);
  wall.setSensor(true);
  near(stop(), 6);
  wall.setSensor(false);
  wall.setEnabled(false);
  near(stop(), 6);
  wall.setEnabled(true);
  near(stop(), 3.83);
  wall.setTranslation(stage.v(40, 1.5));
  near(stop(), 6);
  stage.world.removeCollider(wall, true);
  near(stop(), 6);
});

scene("a wall among many, at an offset on a turned body, blocks where it is", (stage) => {
  for (let tile = -20; tile < 20; tile++) stage.block(tile / 2, -0.5, tile / 2 + 0.5, 0);
  const desc = stage.R.RigidBodyDesc.fixed().setRotation(stage.turn(Math.PI / 2));
  stage.body(desc, 1, 1, stage.at(stage.cuboid(4, 1), 0, -3));
  const player = stage.player();
  stage.walk(player, 4, 90);
  near(stage.x(player.position), 3.08);
  near(player.position.y, STAND);
});

scene(
  "digging a voxel opens the floor",
  (stage) => {
    const cells = [-1, 0].flatMap((x) => (stage.is3d ? [x, -1, -1, x, -1, 0] : [x, -1]));
    const grid = stage.world.createCollider(stage.R.ColliderDesc.voxels(Int32Array.from(cells), { x: 1, y: 1, z: 1 }));
    const player = stage.player();
    stage.walk(player, 0, 5);
    assert.ok(player.isOnFloor);
    const dig = grid.setVoxel.bind(grid) as (...all: unknown[]) => void;
    for (const x of [-1, 0]) for (const rest of stage.is3d ? [[-1], [0]] : [[]]) dig(x, -1, ...rest, false);
    player.velocity.y = -60;
    player.moveAndSlide(DT);
    near(player.position.y, STAND - 1);
  },
  (stage) => stage.version >= 16,
);

/** Has `player` run 6 m, and tells of each collision event whether it is a start. */
function eventsOfRun(stage: Stage, player: Player): boolean[] {
  const [queue, events] = [new stage.R.EventQueue(true), [] as boolean[]];
  for (let tick = 0; tick < 60; tick++) {
    player.velocity = stage.v(6, -1);
    player.moveAndSlide();
    stage.world.step(queue);
    queue.drainCollisionEvents((_, __, hasStarted) => events.push(hasStarted));
  }
  return events;
}

scene("sensors send Rapier's events, and one that is jumped over in a tick is reported", (stage) => {
  const [player, gate, coin] = [stage.player(), stage.block(3, 0, 4, 2), stage.block(9, 0, 9.1, 2), stage.floor()];
  for (const sensor of [gate, coin]) sensor.setSensor(true);
  gate.setActiveEvents(stage.R.ActiveEvents.COLLISION_EVENTS);
  assert.deepEqual(eventsOfRun(stage, player), [true, false]);
  stage.walk(player, 360, 1);
  assert.deepEqual(
    player.sensorsCrossed().map((sensor) => sensor.handle),
    [coin.handle],
  );
});

scene(
  "memory stays flat while characters, crates and worlds come and go",
  (stage) => {
    const { world, R, slide } = stage;
    const [player] = [stage.player(), stage.floor()];
    const churn = (ticks: number) => {
      for (let tick = 0; tick < ticks; tick++) {
        const [crate, guest] = [stage.body(R.RigidBodyDesc.dynamic(), 1, 0.5, stage.cuboid(1, 1)), stage.player(-1)];
        guest.moveAndSlide(DT);
        player.moveAndSlide(DT);
        if (tick % 2) guest.free();
        for (const body of [crate, guest.rigidBody]) world.removeRigidBody(world.getRigidBody(body.handle));
        if (tick % 4 === 0) world.step();
        if (tick % 100 === 0) {
          const other = new R.World(stage.v(0, 0));
          slide.preload(other, other.createCollider(R.ColliderDesc.ball(1)));
          other.free();
        }
      }
      return slide.memoryBytes();
    };
    const settled = churn(2000);
    assert.equal(churn(stage.is3d ? 100_000 : 10_000), settled);
  },
  (stage) => stage.version === 21 && stage.side === 1,
);

scene("in a restored world, colliders that have no body do not follow the first body, nor miss it", (stage) => {
  const first = stage.body(
    stage.R.RigidBodyDesc.kinematicVelocityBased().setLinvel(0, 5, 0),
    30,
    0,
    stage.cuboid(1, 1),
  );
  for (let tile = -20; tile < 20; tile++) stage.block(tile / 2, -0.5, tile / 2 + 0.5, 0);
  stage.world = stage.R.World.restoreSnapshot(stage.world.takeSnapshot());
  const player = stage.player();
  stage.walk(player, 2, 30);
  stage.world.removeRigidBody(stage.world.getRigidBody(first.handle));
  stage.walk(player, 8, 30);
  near(stage.x(player.position), 5);
  near(player.position.y, STAND);
});

scene("among many bodies, a fast one is still met on its way, and a late sensor still fires", (stage) => {
  const [player, gate] = [stage.player(), stage.block(3, 0, 4, 2), stage.floor()];
  stage.walk(player, 0, 2);
  gate.setSensor(true);
  gate.setActiveEvents(stage.R.ActiveEvents.COLLISION_EVENTS);
  assert.deepEqual(eventsOfRun(stage, player), [true, false]);

  for (let tile = 0; tile < 80; tile++)
    stage.body(stage.R.RigidBodyDesc.fixed(), tile / 4, 2.5, stage.cuboid(0.25, 0.25));
  const blade = stage.body(stage.R.RigidBodyDesc.kinematicVelocityBased(), 4.5, 1, stage.cuboid(0.02, 1));
  stage.walk(player, 0, 1);
  blade.setLinvel(stage.v(90, 0), true);
  stage.walk(player, 0, 1);
  near(stage.x(player.position), 6.43, 0.01);
});
