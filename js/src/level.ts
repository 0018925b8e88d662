import { checkNumber, checkVector } from "./errors.js";
import { Mirror } from "./mirror.js";
import type { Collider, World } from "./rapier.js";
import type { Vector } from "./space.js";
import { args, type Input } from "./wasm.js";

/** Copies the shape of `collider` now, so that no move has to. A mesh of 100,000 triangles takes several frames. */
export function preload(world: World, collider: Collider): void {
  const mirror = Mirror.of(world);
  mirror.copyCollider(mirror.checkCollider("collider", collider));
}

/** Has the next move meet a collider that was added in the same tick as another was removed. A step does that too. */
export function refresh(world: World): void {
  Mirror.of(world).search.doubt();
}

/**
 * The one-ways, conveyor belts, special floors, ladders and water of a world. All its characters and controllers
 * share them, whichever `Surfaces` object they were set through. A snapshot does not hold them.
 */
export class Surfaces {
  readonly #mirror: Mirror;

  constructor(world: World) {
    this.#mirror = Mirror.of(world);
  }

  #set(name: string, collider: Collider, write: (to: Input) => Input = (to) => to): void {
    this.#mirror.copyCollider(this.#mirror.checkCollider("collider", collider));
    this.#mirror.call(`surface_${name}`, write(args().number(collider.handle)));
  }

  /** Has `collider` block only a character on the side that `side` points to, in world space: a platform's side is up. */
  setOneWay(collider: Collider, side: Vector): void {
    this.#set("one_way", collider, (to) => to.vector(checkVector("side", side)));
  }

  /** The same with a `side` in the collider's frame, which turns with it. */
  setOneWayLocal(collider: Collider, side: Vector): void {
    this.#set("one_way_local", collider, (to) => to.vector(checkVector("side", side)));
  }

  /** Has `collider` carry whoever stands on it at `velocity`, in world units per second and in its own frame. */
  setConveyor(collider: Collider, velocity: Vector): void {
    this.#set("conveyor", collider, (to) => to.vector(checkVector("velocity", velocity)));
  }

  /** Makes `collider` always a floor, however steep, or never one. By default its slope decides. */
  setWalkable(collider: Collider, isWalkable: boolean): void {
    this.#set("walkable", collider, (to) => to.flag(isWalkable));
  }

  /** Scales how fast `Locomotion` speeds up and brakes on `collider`: 0.1 is ice. Default 1. */
  setGrip(collider: Collider, grip: number): void {
    this.#set("grip", collider, (to) => to.number(checkNumber("grip", grip)));
  }

  /** Fills `collider` with water. Make it a sensor, or it blocks. */
  setWater(collider: Collider): void {
    this.#set("water", collider);
    this.#mirror.hasVolumes = true;
  }

  /** Makes `collider` a ladder. `facing` points from it to the climber, in its own frame, or is zero if it has no wall. */
  setLadder(collider: Collider, facing: Vector): void {
    this.#set("ladder", collider, (to) => to.vector(checkVector("facing", facing)));
    this.#mirror.hasVolumes = true;
  }

  /** Forgets what was set for `collider`. Removing it from the world does that too. */
  remove(collider: Collider): void {
    this.#set("remove", collider);
  }
}
