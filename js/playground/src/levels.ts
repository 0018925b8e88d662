// The two levels that come with the playground.

import { Level, type Triple } from "./level.js";
import { materials as m } from "./looks.js";
import { physics2d, physics3d } from "./physics.js";

function tree(level: Level, [x, y, z]: Triple): void {
  level.prop(m.crate, [x, y + 1, z], [0.4, 2, 0.4]);
  level.prop(m.leaves, [x, y + 2.6, z], [2, 1.6, 2]).rotation.y = x;
  level.prop(m.leaves, [x, y + 3.8, z], [1.2, 1, 1.2]).rotation.y = x + 0.7;
}

export async function yard(): Promise<Level> {
  const level = new Level(await physics3d());
  level.start.set(0, 1, 3);
  // The ground goes round a pool, which has a ramp to wade out by.
  level.box(m.grass, [-12.5, -2, 0], [35, 4, 60]);
  level.box(m.grass, [22.5, -2, 0], [15, 4, 60]);
  level.box(m.grass, [10, -2, -17.5], [10, 4, 25]);
  level.box(m.grass, [10, -2, 16], [10, 4, 28]);
  level.box(m.stone, [10, -3.5, -1.5], [10, 1, 7]);
  level.ramp(m.stone, [9, -3, -1.5], Math.atan(0.5) * (180 / Math.PI), 3, 7);
  level.water([10, -1.6, -1.5], [10, 2.8, 7]);

  for (let step = 1; step <= 8; step++) level.box(m.stone, [0, step / 8, -1.75 - step / 2], [4, step / 4, 0.5]);
  level.box(m.stone, [0, 1, -10], [8, 2, 8]);
  level.box(m.stone, [7, 3, -13], [6, 6, 6]);
  level.ladder([6, 0, -9.9], 6);
  level.ramp(m.slope, [-9.5, 0, -7.5], 20, 2, 3);
  level.ramp(m.steep, [-5.4, 0, -12], 55, 2, 3);
  level.box(m.mover, [0, 0, 0], [3, 0.3, 3], { on: level.shuttle([2.4, 1.85, -15.6], [2.4, 5.85, -15.6], 7) });
  level.box(m.mover, [0, 0, 0], [3, 0.3, 3], { on: level.shuttle([11.6, 0.1, -12], [11.6, 5.85, -12], 9) });

  for (const at of [
    [-4, 0.5, -1],
    [-5.1, 0.5, -1.2],
    [-4.5, 1.5, -1.1],
    [-3.5, 0.5, -3.5],
    [-2, 2.5, -9],
  ] as Triple[])
    level.crate(at);
  level.box(m.stone, [-9, 1.45, 3], [3, 0.4, 3]);
  for (const z of [1.7, 4.3]) level.box(m.stone, [-9, 0.625, z], [3, 1.25, 0.4]);
  level.surfaces.setGrip(level.box(m.ice, [-11, 0, -2.5], [6, 0.1, 4]), 0.08);

  const on = level.shuttle([-14, 0.15, -20], [14, 0.15, -20], 16);
  level.box(m.mover, [0, 0, 0], [10, 0.25, 3], { on });
  level.box(m.train, [3.5, 1.1, 0], [3, 2, 2.8], { on });
  level.box(m.metal, [4.2, 2.6, 0], [0.6, 1, 0.6], { on });
  level.box(m.train, [-4.85, 0.6, 0], [0.3, 1, 3], { on });
  for (const z of [-21, -19]) level.prop(m.metal, [0, 0.01, z], [44, 0.04, 0.15]);
  for (let x = -27; x < 30; x += 6) tree(level, [x, 0, -26 + Math.sin(x) * 2]);
  return level;
}

export async function platformer(): Promise<Level> {
  const level = new Level(await physics2d());
  const block = (material: typeof m.stone, left: number, bottom: number, right: number, top: number) =>
    level.box(material, [(left + right) / 2, (bottom + top) / 2, 0], [right - left, top - bottom, 3]);
  const shelf = (left: number, right: number, top: number) =>
    level.surfaces.setOneWay(block(m.crate, left, top - 0.2, right, top), { x: 0, y: 1, z: 0 });
  level.start.set(0, 1, 0);
  block(m.stone, -9, -6, -7, 9);
  block(m.grass, -7, -6, 20, 0);
  for (let step = 1; step <= 6; step++) block(m.stone, 2 + step / 2, 0, 2.5 + step / 2, step / 4);
  block(m.stone, 5.5, 0, 9, 1.5);
  level.crate([7, 2, 0]);
  level.crate([12, 0.5, 0]);
  for (const top of [1.5, 3, 4.5]) shelf(-6, -3, top);
  level.box(m.mover, [0, 0, 0], [3, 0.3, 3], { on: level.shuttle([-1, 4.35, 0], [11, 4.35, 0], 9) });
  level.ladder([15, 0, -0.6], 6);
  shelf(13, 18, 6);

  block(m.stone, 20, -6, 32, -3);
  level.water([26, -1.6, 0], [12, 2.8, 2.9]);
  level.ramp(m.slope, [26, -3, 0], Math.atan(0.5) * (180 / Math.PI), 3, 2.8);
  block(m.grass, 32, -6, 50, 0);
  block(m.stone, 35, 1.25, 39, 2.5);
  level.box(m.mover, [0, 0, 0], [3, 0.3, 3], { on: level.shuttle([43, 0.1, 0], [43, 7, 0], 8) });
  block(m.stone, 46, 2.2, 47, 8);
  block(m.stone, 50, -6, 52, 12);
  for (let x = -4; x < 50; x += 7) if (x < 19 || x > 32) tree(level, [x, 0, -1.3]);
  return level;
}
