// Finding the colliders near a character, whether Rapier's broad phase has them yet or not.

import { BodyType, type Collider, indexOf, parentOf, type RigidBody, type World } from "./rapier.js";
import { kindOf } from "./shapes.js";
import { distance, ORIGIN, grow, type Vector, zero } from "./space.js";
import type { Output } from "./wasm.js";

/** It is cheaper to copy this many colliders than to ask which of them are near. */
const FEW_COLLIDERS = 4;
/** It is cheaper to look at this many bodies than to ask what is in the wide box. */
const FEW_BODIES = 64;
/** Asking whether one collider is listed costs about as much as being handed this many. */
const PROBE_COST = 20;
const EVERYWHERE = grow(ORIGIN, 1e15, zero());

/** Where a call looks. `wasm/src/region.rs` says what the numbers mean. */
export class Region {
  readonly center = zero();
  readonly near = zero();
  readonly wide = zero();
  leeway = 0;
  allowed = 0;

  read(from: Output): this {
    from.vector(this.center);
    from.vector(this.near);
    const closing = from.number();
    grow(this.near, closing, this.wide);
    this.leeway = from.number();
    this.allowed = from.number();
    return this;
  }
}

/** Who looks. */
export interface Seeker {
  own: RigidBody | undefined;
  /** The drop-in minds neither sensors nor what is thrown at it. */
  isBody: boolean;
  /** A dynamic body outside the near box cannot reach the character at this speed, in world units per second. */
  slowSpeed: number;
}

/** A collider that no physics step is known to have listed, and how far it was from some place. */
interface Newcomer {
  readonly collider: Collider;
  from: Vector;
  distance: number;
}

export class Search {
  /** Whether a sensor was ever seen. */
  hasSensors = false;
  /** The colliders that have been seen, by index. */
  readonly #known: (Collider | undefined)[] = [];
  #count = -1;
  #newcomers: Newcomer[] = [];
  #found: Collider[] = [];
  readonly #velocity = zero();

  constructor(readonly world: World) {}

  /** Has the next search look for colliders that were added, though their number is the same. */
  doubt(): void {
    this.#count = -1;
  }

  /** All that a call in `region` needs, some of it more than once. */
  run(region: Region, seeker: Seeker): Collider[] {
    if (this.world.colliders.len() !== this.#count) this.#findNewcomers();
    const found = this.#mayAnyCome(seeker)
      ? this.#nearOrComing(region, seeker)
      : this.#query(region.center, region.near);
    if (this.#newcomers.length > 0) this.#addNewcomers(region, found);
    return found;
  }

  #nearOrComing({ center, near, wide }: Region, seeker: Seeker): Collider[] {
    const around = this.#query(center, wide);
    if (around.length <= FEW_COLLIDERS) return around;
    const found = this.#query(center, near);
    for (const collider of around) {
      const body = parentOf(collider);
      if ((body && this.#mayCome(body, seeker)) || (seeker.isBody && collider.isSensor())) found.push(collider);
    }
    return found;
  }

  /** Whether anything outside the near box may matter. A sensor must be set up for events before the step comes to it. */
  #mayAnyCome(seeker: Seeker): boolean {
    if (this.world.bodies.len() > FEW_BODIES || (seeker.isBody && this.hasSensors)) return true;
    let mayCome = false;
    this.world.bodies.forEach((body) => (mayCome ||= body !== seeker.own && this.#mayCome(body, seeker)));
    return mayCome;
  }

  #mayCome(body: RigidBody, { isBody, slowSpeed }: Seeker): boolean {
    const type = body.bodyType();
    if (type !== BodyType.dynamic) return type !== BodyType.fixed;
    return isBody && !body.isSleeping() && distance(body.linvel(this.#velocity), ORIGIN) > slowSpeed;
  }

  // This runs inside Rapier, where an edit or a throw would break the world. Before 0.18 it can be handed `null`.
  readonly #collect = (collider: Collider | null): boolean => {
    if (collider) this.#found.push(collider);
    else this.doubt();
    return true;
  };

  #query(center: Vector, halfExtents: Vector): Collider[] {
    this.#found = [];
    this.world.collidersWithAabbIntersectingAabb(center, halfExtents, this.#collect);
    return this.#found;
  }

  #findNewcomers(): void {
    this.#count = this.world.colliders.len();
    this.world.colliders.forEach((collider) => {
      const index = indexOf(collider.handle);
      if (this.#known[index] === collider) return;
      this.#known[index] = collider;
      this.hasSensors ||= collider.isSensor();
      this.#newcomers.push({ collider, from: ORIGIN, distance: -Infinity });
    });
  }

  #addNewcomers({ center, wide }: Region, found: Collider[]): void {
    const newcomers = this.#newcomers.filter(({ collider }) => this.world.colliders.get(collider.handle) === collider);
    const hasStepped = newcomers[0] !== undefined && this.#isListed(newcomers[0].collider, center);
    this.#newcomers = hasStepped ? this.#unlisted(newcomers, center) : newcomers;
    const radius = distance(wide, ORIGIN);
    const mayBeNear = (newcomer: Newcomer) => newcomer.distance - distance(newcomer.from, center) <= radius;
    for (const newcomer of this.#newcomers) {
      if (mayBeNear(newcomer)) this.#measure(newcomer, center);
      if (mayBeNear(newcomer)) found.push(newcomer.collider);
    }
  }

  #unlisted(newcomers: Newcomer[], center: Vector): Newcomer[] {
    if (newcomers.length * PROBE_COST < this.#count)
      return newcomers.filter(({ collider }) => !this.#isListed(collider, center));
    const listed = new Set(this.#query(center, EVERYWHERE));
    return newcomers.filter(({ collider }) => !listed.has(collider) && collider.isEnabled());
  }

  /** A disabled collider needs no place in the broad phase. */
  #isListed(collider: Collider, center: Vector): boolean {
    if (!collider.isEnabled()) return true;
    const point = nearestPoint(collider, center);
    const size = point ? grow(ORIGIN, 1e-3 * (1 + distance(point, ORIGIN)), zero()) : EVERYWHERE;
    return this.#query(point ?? center, size).includes(collider);
  }

  #measure(newcomer: Newcomer, center: Vector): void {
    newcomer.from = { ...center };
    newcomer.distance = distance(nearestPoint(newcomer.collider, center) ?? center, center);
  }
}

/** Some versions cannot project onto voxels. */
function nearestPoint(collider: Collider, from: Vector): Vector | undefined {
  return kindOf(collider.shape) === "voxels" ? undefined : collider.projectPoint(from, true)?.point;
}
