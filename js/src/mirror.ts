// Keeping the wasm's shadow of a world up to date. Each call that looks at the world is one *turn*, in which only
// what is near the character is read.

import { SlideError, wrongType } from "./errors.js";
import { BodyType, type Collider, collidersOf, indexOf, parentOf, type RigidBody, type World } from "./rapier.js";
import {
  type BodyCopy,
  type BodyMotion,
  type ColliderCopy,
  hasMoved,
  sendMass,
  writeBody,
  writeCollider,
} from "./records.js";
import { type Region, Search } from "./search.js";
import { isEmpty, noSize, readSize, sendShape } from "./shapes.js";
import { zero } from "./space.js";
import { args, askGame, freeShadow, type Input, type Output } from "./wasm.js";

export type ColliderFilter = (collider: Collider) => boolean;

const TARGET = zero();
const isAtRest = ({ type, isAsleep, past }: BodyCopy) => isAsleep || (type === BodyType.fixed && !past);

/** By the set of colliders, because @react-three/rapier hands out a proxy for the world. */
const mirrors = new WeakMap<object, Mirror>();
/** The set of colliders that each shadow is for. The first is for calls that need no world. */
const owners: (WeakRef<World["colliders"]> | null | undefined)[] = [null];

/** Frees the shadows of worlds that were freed or collected, and returns a number for a new one. */
function claimShadow(colliders: World["colliders"]): number {
  owners.forEach((owner, shadow) => {
    if (!owner || owner.deref()?.raw) return;
    freeShadow(shadow);
    owners[shadow] = undefined;
  });
  const free = owners.indexOf(undefined);
  const shadow = free < 0 ? owners.length : free;
  owners[shadow] = new WeakRef(colliders);
  return shadow;
}

export class Mirror {
  readonly shadow: number;
  readonly search: Search;
  /** Whether any water or ladder was named. */
  hasVolumes = false;
  /** The sensors and solids of this turn. */
  colliders: ColliderCopy[] = [];

  readonly #colliderSet: World["colliders"];
  readonly #bodySet: World["bodies"];
  /** Both go by the index of the game's handle, so a copy of what is gone lasts until that is used again, at most. */
  readonly #bodyCopies: (BodyCopy | undefined)[] = [];
  readonly #colliderCopies: (ColliderCopy | undefined)[] = [];
  #bodies: BodyCopy[] = [];
  readonly #putBack = new Set<RigidBody>();
  #turn = 0;
  #dt = 0;
  #sentBodies = 0;
  #sentColliders = 0;
  #limitsSpeed: boolean | undefined;

  static of(world: World): Mirror {
    if (typeof (world as Partial<World> | null)?.collidersWithAabbIntersectingAabb !== "function") {
      throw wrongType("world", world, "a `World` of rapier.js");
    }
    const colliders = world.colliders as World["colliders"] | undefined;
    if (!colliders) throw worldFreed();
    const mirror = mirrors.get(colliders) ?? new Mirror(world);
    mirrors.set(colliders, mirror);
    return mirror;
  }

  private constructor(readonly world: World) {
    args();
    [this.#colliderSet, this.#bodySet] = [world.colliders, world.bodies];
    this.shadow = claimShadow(world.colliders);
    this.search = new Search(world);
  }

  get isAlive(): boolean {
    return !!this.#colliderSet.raw;
  }

  checkWorld(): void {
    if (!this.isAlive) throw worldFreed();
  }

  /** Reading what was removed breaks Rapier's whole world, so everything is checked first. */
  hasBody(body: RigidBody): boolean {
    return this.#bodySet.get(body.handle) === body;
  }

  hasCollider(collider: Collider): boolean {
    return this.#colliderSet.get(collider.handle) === collider;
  }

  checkBody(name: string, body: RigidBody): RigidBody {
    this.checkWorld();
    if (typeof (body as Partial<RigidBody> | null)?.bodyType !== "function")
      throw wrongType(name, body, "a `RigidBody`");
    if (this.hasBody(body)) return body;
    throw new SlideError("BodyRemoved", "the rigid body was removed, or belongs to another world");
  }

  checkCollider(name: string, collider: Collider): Collider {
    this.checkWorld();
    if (typeof (collider as Partial<Collider> | null)?.isSensor !== "function")
      throw wrongType(name, collider, "a `Collider`");
    if (this.hasCollider(collider)) return collider;
    throw new SlideError("ColliderRemoved", "the collider was removed, or belongs to another world");
  }

  /** Rapier looks a handle up by its index alone, so a dead one would give its successor. */
  collider(handle: number): Collider | null {
    const collider = this.#colliderSet.get(handle);
    return collider?.handle === handle ? collider : null;
  }

  body(handle: number): RigidBody | null {
    const body = this.#bodySet.get(handle);
    return body?.handle === handle ? body : null;
  }

  call(name: string, input: Input): Output {
    return input.call(name, this.shadow);
  }

  copyBody(body: RigidBody): BodyCopy {
    const index = indexOf(body.handle);
    const known = this.#bodyCopies[index];
    if (known?.body === body) return known;
    this.#forgetBody(index);
    this.call("add_body", args().number(body.handle));
    return (this.#bodyCopies[index] = {
      body,
      turn: 0,
      type: BodyType.fixed,
      mass: NaN,
      past: null,
      isAsleep: false,
      wasAtRest: false,
      hasRested: false,
    });
  }

  /** The shadow's copy of `collider`, with its present shape. */
  copyCollider(collider: Collider): ColliderCopy {
    const index = indexOf(collider.handle);
    let copy = this.#colliderCopies[index];
    if (copy?.collider !== collider) {
      this.#forgetCollider(index);
      const body = parentOf(collider);
      const [parent, size] = [body && this.copyBody(body), noSize()];
      const pose = new Float64Array(7).fill(NaN);
      copy = {
        collider,
        parent,
        size,
        pose,
        turn: 0,
        shape: null,
        carried: 0,
        isStale: true,
        isDeformable: false,
        isSensor: false,
        isFilteredOut: false,
      };
    }
    if (copy.isDeformable) collider.clearShapeCache?.();
    const { shape } = collider;
    if (readSize(collider, shape, copy.size) || shape !== copy.shape) {
      copy.shape = null;
      sendShape(this.shadow, shape, copy);
      this.call("put_collider", args().number(collider.handle).optionalNumber(copy.parent?.body.handle));
      copy.shape = shape;
      copy.isDeformable = collider.isDeformable?.() ?? false;
      this.#colliderCopies[index] = copy;
    }
    return copy;
  }

  /** Has `body` be read as if it had this `motion`, wherever it is now. `null` returns it to the present. */
  putBack(body: RigidBody, motion: BodyMotion | null): void {
    if (this.hasBody(body)) this.copyBody(body).past = motion;
    if (motion) this.#putBack.add(body);
    else this.#putBack.delete(body);
  }

  /** Tells the shadow that the body with this `handle` is gone. */
  forgetBody(handle: number): void {
    if (this.#bodyCopies[indexOf(handle)]?.body.handle === handle) this.#forgetBody(indexOf(handle));
  }

  #forgetBody(index: number): void {
    const copy = this.#bodyCopies[index];
    if (copy) this.call("remove_body", args().number(copy.body.handle));
    this.#bodyCopies[index] = undefined;
  }

  #forgetCollider(index: number): void {
    const copy = this.#colliderCopies[index];
    if (copy) this.call("remove_collider", args().number(copy.collider.handle));
    this.#colliderCopies[index] = undefined;
  }

  /** Starts a turn, and frees one more copy of what is gone. */
  begin(): void {
    this.checkWorld();
    this.#turn++;
    this.#bodies = [];
    this.colliders = [];
    this.#sentBodies = this.#sentColliders = 0;
    const index = this.#turn % (this.#colliderCopies.length || 1);
    const copy = this.#colliderCopies[index];
    if (copy && !this.hasCollider(copy.collider)) this.#forgetCollider(index);
  }

  /** Has this turn include `collider`, if it is enabled. */
  include(collider: Collider, filter?: ColliderFilter | null): void {
    const known = this.#colliderCopies[indexOf(collider.handle)];
    if ((known?.collider === collider && known.turn === this.#turn) || !collider.isEnabled() || isEmpty(collider.shape))
      return;
    const copy = this.copyCollider(collider);
    if (copy.parent) {
      if (copy.parent.turn !== this.#turn && !copy.parent.body.isEnabled()) return;
      this.#includeBody(copy.parent);
    }
    if (!copy.parent || copy.parent.hasRested) copy.isStale = hasMoved(copy) || copy.isStale;
    copy.turn = this.#turn;
    copy.isSensor = collider.isSensor();
    this.search.hasSensors ||= copy.isSensor;
    copy.isFilteredOut = !!filter && !copy.isSensor && !askGame(filter, collider);
    this.colliders.push(copy);
  }

  /** Has this turn include `body`, which may have no collider. */
  includeBody(body: RigidBody): void {
    this.#includeBody(this.copyBody(body));
  }

  includeWhole(body: RigidBody): void {
    this.includeBody(body);
    if (body.isEnabled()) for (const collider of collidersOf(body)) this.include(collider);
  }

  #includeBody(copy: BodyCopy): void {
    if (copy.turn === this.#turn) return;
    const type = copy.body.bodyType();
    if (type !== copy.type) copy.mass = NaN;
    copy.type = type;
    copy.isAsleep = type === BodyType.dynamic && !copy.past && copy.body.isSleeping();
    copy.hasRested = copy.wasAtRest && isAtRest(copy);
    if (type !== BodyType.fixed) sendMass(this.shadow, copy);
    copy.turn = this.#turn;
    this.#bodies.push(copy);
  }

  /** Writes the world's parameters, for the first call of a turn. `sample` is any collider. */
  params(sample: Collider | undefined): Input {
    const { gravity, integrationParameters: params } = this.world;
    // Speeds are limited from the same version on in which getters fill their argument.
    this.#limitsSpeed ??= sample && sample.translation(TARGET) === TARGET;
    // Before 0.18, a collider's offset is worked out from its pose and its body's, so those must agree.
    if (sample && !sample.translationWrtParent) this.world.propagateModifiedBodyPositionsToColliders();
    this.#dt = params.dt;
    const input = args().vector(gravity).number(this.#dt).number(params.lengthUnit);
    return input
      .number(params.numSolverIterations)
      .number(params.normalizedPredictionDistance)
      .flag(!!this.#limitsSpeed);
  }

  /** Sends the world's parameters, and what is included so far. */
  sendOwn(own: RigidBody): void {
    this.#send("sync_own", this.params(this.colliders[0]?.collider), own);
  }

  /** Includes and sends what is in `region`. The drop-in's `mover` and its body are left out. */
  sendNear(region: Region, filter?: ColliderFilter | null, mover?: ColliderCopy): void {
    const own = mover?.parent?.body;
    const seeker = { own: mover ? own : this.#bodies[0]?.body, isBody: !mover, slowSpeed: region.leeway / this.#dt };
    for (const collider of this.search.run(region, seeker)) {
      const isOwn = collider === mover?.collider || (own && collider.parent() === own && parentOf(collider));
      if (!isOwn) this.include(collider, filter);
    }
    for (const body of this.#putBack) {
      if (this.hasBody(body)) for (const collider of collidersOf(body)) this.include(collider, filter);
    }
    if (this.colliders.length > this.#sentColliders) this.#send("sync_near", args(), null);
  }

  #send(name: string, input: Input, own: RigidBody | null): void {
    const bodies = this.#bodies.slice(this.#sentBodies);
    const colliders = this.colliders.slice(this.#sentColliders);
    for (const { isStale, parent } of colliders) {
      if (!isStale || !parent?.hasRested) continue;
      parent.hasRested = false;
      if (!bodies.includes(parent)) bodies.push(parent);
    }
    input.number(bodies.length);
    for (const copy of bodies) {
      writeBody(input, copy, copy.body === own);
      copy.wasAtRest = isAtRest(copy);
    }
    input.number(colliders.length);
    for (const copy of colliders) {
      writeCollider(input, copy);
      // What is read while it moves is not compared, so it is read once more at rest.
      copy.isStale = !!copy.parent && !copy.parent.wasAtRest;
    }
    this.#sentBodies = this.#bodies.length;
    this.#sentColliders = this.colliders.length;
    this.call(name, input);
  }

  /** Gives the game's bodies the pushes that a call reports. */
  applyPushes(from: Output): void {
    for (let left = from.number(); left > 0; left--) {
      const [handle, impulse, torque, isWoken] = [from.number(), from.vector(), from.spin(), from.flag()];
      const copy = this.#bodyCopies[indexOf(handle)];
      if (!copy) continue;
      if (isWoken) copy.body.wakeUp();
      copy.body.applyImpulse(impulse, false);
      copy.body.applyTorqueImpulse(torque, false);
      // Its locks may change with no change of mass.
      if (isWoken) copy.mass = NaN;
    }
  }
}

function worldFreed(): SlideError {
  return new SlideError("WorldFreed", "the world was freed; make the character again in the world that replaced it");
}
