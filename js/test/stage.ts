// Runs a scene in each dimension and each Rapier, and mirrored in 2D. Scenes lie in the XY plane.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as slide2 from "rapier-slide-2d";
import * as slide3 from "rapier-slide-3d";
import newest2 from "rapier2d-newest";
import oldest2 from "rapier2d-oldest";
import newest3, {
  type Collider,
  type ColliderDesc,
  type RigidBody,
  type RigidBodyDesc,
  type World,
} from "rapier3d-newest";
import oldest3 from "rapier3d-oldest";
import react3 from "rapier3d-react";

export const DT = 1 / 60;
export const G = 9.81;
/** The height of the capsule's origin over its floor: half its height, and a skin. */
export const STAND = 0.92;

export type Rapier = typeof newest3;
export type Player = slide3.CharacterBody<Collider>;

// The two dimensions have the same names, so scenes are typed as 3D.
const engines = [
  ["3D 0.14", oldest3, slide3, 1],
  ["3D 0.19", react3, slide3, 1],
  ["3D 0.21", newest3, slide3, 1],
  ["2D 0.14", oldest2, slide2, 1],
  ["2D 0.21", newest2, slide2, 1],
  ["2D 0.21 mirrored", newest2, slide2, -1],
] as unknown as [string, Rapier, typeof slide3, number][];

await Promise.all([slide2.init(), slide3.init(), ...[...new Set(engines.map(([, R]) => R))].map((R) => R.init())]);

export class Stage {
  world: World;
  readonly is3d: boolean;
  /** The minor version of Rapier. */
  readonly version: number;

  constructor(
    readonly R: Rapier,
    readonly slide: typeof slide3,
    readonly side = 1,
  ) {
    this.is3d = slide === slide3;
    this.version = Number(R.version().split(".")[1]);
    this.world = new R.World(this.v(0, -G));
  }

  v(x: number, y: number): slide3.Vector {
    return (this.is3d ? { x, y, z: 0 } : { x: x * this.side, y }) as slide3.Vector;
  }

  /** The x of `vector`, as if the scene were not mirrored. */
  x(vector: { x: number } | null): number {
    return (vector?.x ?? NaN) * this.side;
  }

  turn(angle: number): slide3.Rotation {
    return (
      this.is3d ? { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) } : angle * this.side
    ) as slide3.Rotation;
  }

  at<T extends ColliderDesc | RigidBodyDesc>(desc: T, x: number, y: number): T {
    return desc.setTranslation(x * this.side, y, 0) as T;
  }

  cuboid(width: number, height: number): ColliderDesc {
    return this.R.ColliderDesc.cuboid(width / 2, height / 2, 3);
  }

  /** A box that has no body, from one corner to the other. */
  block(left: number, bottom: number, right: number, top: number): Collider {
    return this.world.createCollider(
      this.at(this.cuboid(right - left, top - bottom), (left + right) / 2, (bottom + top) / 2),
    );
  }

  floor(): Collider {
    return this.block(-50, -1, 50, 0);
  }

  body(desc: RigidBodyDesc, x: number, y: number, shape: ColliderDesc): RigidBody {
    const body = this.world.createRigidBody(this.at(desc, x, y));
    this.world.createCollider(shape, body);
    return body;
  }

  capsule(x = 0, y = STAND): RigidBody {
    return this.body(this.R.RigidBodyDesc.kinematicPositionBased(), x, y, this.R.ColliderDesc.capsule(0.5, 0.4));
  }

  player(x = 0, y = STAND, options: slide3.CharacterOptions = {}): Player {
    return new this.slide.CharacterBody(this.world, this.capsule(x, y), options);
  }

  /** Has `player` walk at `speed` under gravity. `before` is called at the start of each tick. */
  walk(player: Player, speed: number, ticks: number, before?: (tick: number) => void): void {
    for (let tick = 0; tick < ticks; tick++) {
      before?.(tick);
      player.velocity.x = speed * this.side;
      player.velocity.y -= G * DT;
      player.moveAndSlide(DT);
      this.world.step();
    }
  }
}

export function scene(
  name: string,
  play: (stage: Stage) => void,
  applies: (stage: Stage) => boolean = () => true,
): void {
  for (const [engine, R, slide, side] of engines) {
    const stage = new Stage(R, slide, side);
    if (applies(stage)) test(`${name} (${engine})`, () => play(stage));
  }
}

export function near(actual: number | null | undefined, expected: number, tolerance = 2e-3): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
