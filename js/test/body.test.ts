import assert from "node:assert/strict";
import { DT, G, near, scene, STAND } from "./stage.js";

scene("it walks up stairs, and its body follows", (stage) => {
  const player = stage.player(0, STAND, { stepHeight: 0.3 });
  const [, , , top] = [stage.floor(), ...[1, 2, 3].map((step) => stage.block(1 + step * 0.4, 0, 20, step * 0.25))];
  stage.walk(player, 3, 120);
  assert.ok(player.isOnFloor && player.floorCollider === top);
  near(player.rigidBody.translation().y, 0.75 + STAND);
  near(stage.x(player.rigidBody.translation()), 6, 0.05);
  near(player.feet.y, 0.75);
  near(player.height, 1.8);
  near(player.floorNormal?.y, 1);
});

scene("it reports a wall", (stage) => {
  const [player, wall, floor] = [stage.player(), stage.block(2, 0, 3, 1.5), stage.floor()];
  player.setTracing(true);
  stage.walk(player, 4, 60);
  assert.ok(player.isOnWall && !player.isOnFloorOnly);
  near(stage.x(player.wallNormal), -1);
  near(stage.x(player.slideCollisions.find((hit) => hit.collider === wall)?.point ?? null), 2);
  const sides = player.contacts().map(({ collider, side }) => [side, collider === wall, collider === floor].join());
  assert.deepEqual(sides.sort(), ["floor,false,true", "wall,true,false"]);
  near(player.findLedge(stage.v(0.5, 0), 2)?.position.y, 1.5 + STAND);
  near(stage.x(player.testMove(stage.v(8, STAND), stage.v(-8, 0))?.travel ?? null), -4.58);
  assert.deepEqual(
    [1.5, 2.5].map((x) => player.fitsAt(stage.v(x, STAND))),
    [true, false],
  );
  assert.ok(!player.fitsAt(stage.v(0, 3), { shape: new stage.R.Ball(2.9) }));
  assert.ok(player.trace.some((event) => (event.type === "cast" ? event.hit : event.surface)?.collider === wall));
});

scene("a lift and a train carry it, and a jump lands where it began", (stage) => {
  const deck = stage.body(stage.R.RigidBodyDesc.kinematicPositionBased(), 0, -0.5, stage.cuboid(4, 1));
  const player = stage.player();
  stage.walk(player, 0, 2);
  stage.walk(player, 0, 180, (tick) => {
    const time = (tick + 1) * DT;
    deck.setNextKinematicTranslation(stage.v(10 * time * time, 2 * time - 0.5));
    if (tick === 60) player.velocity.y = 8;
    if (tick === 110) assert.ok(!player.isOnFloor);
  });
  assert.ok(player.isOnFloor);
  near(stage.x(player.position), 90, 0.01);
  near(player.position.y, 6 + STAND);
});

scene("a fast wall pushes it up to a post, which then crushes it", (stage) => {
  const [player] = [stage.player(), stage.floor(), stage.block(4, 0, 5, 3)];
  for (let tile = 0; tile < 8; tile++) stage.block(tile - 4, 2.5, tile - 3, 3);
  const wall = stage.body(stage.R.RigidBodyDesc.kinematicVelocityBased(), -3, 1.2, stage.cuboid(1, 2.2));
  stage.walk(player, 0, 2);
  wall.setLinvel(stage.v(60, 0), true);
  stage.walk(player, 0, 5);
  near(stage.x(player.position), 2.92, 0.01);
  stage.walk(player, 0, 1);
  assert.ok(player.isCrushed && stage.x(player.position) < 3.7);
});

scene("it pushes a light crate, and not a heavy one", (stage) => {
  stage.floor();
  for (const [x, mass, distance] of [
    [0, 10, 2],
    [20, 5000, 0],
  ] as const) {
    const crate = stage.body(stage.R.RigidBodyDesc.dynamic(), x + 0.92, 0.5, stage.cuboid(1, 1).setMass(mass));
    const player = stage.player(x);
    stage.walk(player, 0, 200);
    stage.walk(player, 1, 120);
    near(stage.x(crate.translation()) - x - 0.92, distance, 0.01 + 0.15 * distance);
  }
});

scene("it passes through an exception without shoving it", (stage) => {
  const [player] = [stage.player(), stage.floor()];
  const crate = stage.body(stage.R.RigidBodyDesc.dynamic(), 2, 0.5, stage.cuboid(1, 1));
  const types = crate.collider(0).activeCollisionTypes();
  player.addCollisionExceptionWith(crate);
  stage.walk(player, 4, 90);
  near(stage.x(player.position), 6);
  near(stage.x(crate.translation()), 2, 0.01);
  assert.equal(crate.collider(0).activeCollisionTypes(), types);
});

scene("masks and both filters let it through", (stage) => {
  const [wall] = [stage.block(2, 0, 3, 3), stage.floor()];
  wall.setCollisionGroups(0x8000_ffff);
  const stop = (options: object, prepare?: (player: ReturnType<typeof stage.player>) => void) => {
    const player = stage.player(0, STAND, options);
    prepare?.(player);
    stage.walk(player, 4, 60);
    const x = stage.x(player.position);
    stage.world.removeRigidBody(stage.world.getRigidBody(player.rigidBody.handle));
    return x;
  };
  near(stop({}), 1.58);
  near(stop({ collideMask: 0x7fff }), 4);
  near(
    stop({}, (player) => player.setColliderFilter((collider) => collider !== wall)),
    4,
  );
  near(
    stop({}, (player) => player.setHitFilter((hit) => hit.collider !== wall)),
    4,
  );
  near(
    stop({}, (player) => player.setHitFilter((hit) => hit.collider !== null)),
    1.58,
  );
});

scene("two characters meet halfway", (stage) => {
  const [left, right] = [stage.player(-2), stage.player(2), stage.floor()];
  stage.walk(left, 2, 90, () => {
    right.velocity = stage.v(-2, -1);
    right.moveAndSlide();
  });
  near(stage.x(right.position) - stage.x(left.position), 0.82, 0.01);
  near(stage.x(right.position), 0.41, 0.04);
});

scene("it jumps up through a one-way, drops through it, and rides a belt", (stage) => {
  const [player, shelf, floor] = [stage.player(), stage.block(-5, 1.9, 5, 2), stage.floor()];
  const surfaces = new stage.slide.Surfaces(stage.world);
  surfaces.setOneWay(shelf, stage.v(0, 1));
  player.velocity.y = 7;
  stage.walk(player, 0, 90);
  assert.ok(player.isOnOneWay);
  near(player.position.y, 2 + STAND);
  player.dropThrough();
  stage.walk(player, 0, 60);
  near(player.position.y, STAND);
  surfaces.setConveyor(floor, stage.v(2, 0));
  stage.walk(player, 0, 60);
  near(stage.x(player.position), 2, 0.04);
});

scene("a launch follows ballistics, a displacement is swept, and a seat carries it", (stage) => {
  const player = stage.player(0, 0);
  player.launch(stage.v(10, 10));
  stage.walk(player, 0, 60);
  near(stage.x(player.position), 10);
  near(player.position.y, 10 - G / 2);
  player.teleport(stage.v(0, 0));
  player.endLaunch();
  player.velocity = stage.v(0, 0);
  stage.block(2, -2, 3, 2);
  player.moveBy(stage.v(5, 0));
  player.moveAndSlide();
  near(stage.x(player.position), 1.58);
  player.attachTo(
    stage.world.createRigidBody(stage.R.RigidBodyDesc.kinematicVelocityBased().setLinvel(-3 * stage.side, 0, 0)),
  );
  for (let tick = 0; tick < 60; tick++) {
    player.moveAndSlide();
    stage.world.step();
  }
  near(stage.x(player.position), -1.42, 0.06);
});

scene("a car that runs into it is reported", (stage) => {
  const [player] = [stage.player(), stage.floor()];
  const desc = stage.R.RigidBodyDesc.dynamic()
    .setGravityScale(0)
    .setLinvel(20 * stage.side, 0, 0);
  const car = stage.body(desc, -6, 1, stage.cuboid(4, 1.5).setMass(2000));
  const speeds: number[] = [];
  stage.walk(player, 0, 30, () => {
    for (const impact of player.impacts) if (impact.collider === car.collider(0)) speeds.push(impact.speed);
  });
  near(speeds[0], 20, 0.1);
});

scene("its settings follow the length unit, and change one at a time", (stage) => {
  stage.world.lengthUnit = 10;
  const player = stage.player(0, STAND, { motionMode: "floating", staysOnLedges: 2 });
  player.setSettings({ stepHeight: 3, staysOnLedges: null });
  const { floorSnapLength, stepHeight, staysOnLedges, motionMode, platformOnLeave } = player.settings;
  assert.deepEqual(
    [floorSnapLength, stepHeight, staysOnLedges, motionMode, platformOnLeave],
    [1, 3, null, "floating", "keepFrame"],
  );
  near(stage.slide.Locomotion.defaults(stage.world).jumpHeight, 12);
});

scene("characters that share a body mask pass through each other", (stage) => {
  stage.floor();
  const [walker] = [-2, 0]
    .map((x) => stage.player(x, STAND, { bodyMask: 0x0002 }))
    .map((player) => {
      stage.world.getCollider(player.rigidBody.collider(0).handle).setCollisionGroups(0x0002_ffff);
      return player;
    });
  assert.ok(walker);
  stage.walk(walker, 4, 60);
  near(stage.x(walker.position), 2);
});

scene("single sweeps, turns and impulses reach its rigid body", (stage) => {
  const [player, wall] = [stage.player(0, STAND + 0.05), stage.block(9, 0, 10, 3), stage.floor()];
  assert.ok(player.applyFloorSnap());
  assert.equal(player.moveAndCollide(stage.v(20, 0))?.collider, wall);
  assert.ok(!player.trySetRotation(stage.turn(Math.PI / 2)));
  player.teleport(stage.v(0, 5));
  player.setRotation(stage.turn(Math.PI / 2));
  stage.walk(player, 0, 70);
  near(player.rigidBody.translation().y, 0.42);
  near(stage.world.castRay(new stage.R.Ray(stage.v(0, 5), stage.v(0, -1)), 9, true)?.timeOfImpact, 5 - 0.82);
  player.shiftOrigin(stage.v(-3, 0));
  near(stage.x(player.rigidBody.translation()), -3);
  player.applyImpulse(stage.v(0, 400));
  near(player.velocity.y, 400 / 80);
});

scene(
  "a plane keeps it from sliding along a slanted wall",
  (stage) => {
    const [player, wall] = [stage.player(), stage.block(2, 0, 3, 3), stage.floor()];
    wall.setRotation({ x: 0, y: Math.sin(0.3), z: 0, w: Math.cos(0.3) });
    player.setPlaneNormal({ x: 0, y: 0, z: 1 });
    stage.walk(player, 4, 90);
    assert.ok(player.isOnWall && player.position.z === 0);
  },
  (stage) => stage.is3d,
);
