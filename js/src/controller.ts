import { checkLength, checkNumber, checkVector, SlideError, wrongType } from "./errors.js";
import { Mirror } from "./mirror.js";
import type { Collider, World } from "./rapier.js";
import { Region } from "./search.js";
import { AXES, copy, distance, ORIGIN, upright, type Vector, zero } from "./space.js";
import { args, type Input } from "./wasm.js";

/** Something that the drop-in's last move met. Its vectors are in world space. */
export class CharacterCollision<C extends Collider = Collider> {
  /** What it was. */
  collider: C | null = null;
  /** How far the character had come, in world units. */
  translationDeltaApplied = zero();
  /** How far it still had to go, in world units. */
  translationDeltaRemaining = zero();
  /** How far it had come since the collision before, in world units. */
  toi = 0;
  /** The point of contact on the collider. */
  witness1 = zero();
  /** The point of contact on the character. */
  witness2 = zero();
  /** The collider's outward normal. */
  normal1 = zero();
  /** The character's outward normal. */
  normal2 = zero();
}

const VECTORS = [
  "translationDeltaApplied",
  "translationDeltaRemaining",
  "witness1",
  "witness2",
  "normal1",
  "normal2",
] as const;
const region = new Region();

/** In place of `world.createCharacterController(offset)`, with the same methods and defaults. */
export class KinematicCharacterController<C extends Collider = Collider> {
  #mirror: Mirror | null;
  #offset: number;
  #up: Vector = { ...zero(), y: 1 };
  #slides = true;
  #nudge = 1e-4;
  #climbAngle = Math.PI / 4;
  #slideAngle = Math.PI / 4;
  #snap: number | null = null;
  #autostep: { height: number; width: number; onDynamic: boolean } | null = null;
  #pushes = false;
  #mass: number | null = null;

  /** Where the collider of the present call is. */
  #place = zero();
  #turn = upright();
  readonly #movement = zero();
  #isGrounded = false;
  #collisions: CharacterCollision<C>[] = [];

  /** `offset` is the gap that it keeps from every surface, in world units. */
  constructor(world: World<C>, offset: number) {
    this.#offset = checkLength("offset", offset);
    this.#mirror = Mirror.of(world);
  }

  /** Ends its use. It holds no memory of its own, so this is not needed. */
  free(): void {
    this.#mirror = null;
  }

  /** Which way is up, as a unit vector. Default +Y. */
  up(): Vector {
    return { ...this.#up };
  }
  /** Sets which way is up. Any length will do. */
  setUp(vector: Vector): void {
    const length = distance(checkVector("up", vector), ORIGIN);
    if (length === 0) throw new SlideError("ZeroDirection", "`up` is a zero vector, but must point somewhere");
    for (const axis of AXES) this.#up[axis] = vector[axis] / length;
  }

  /** Whether it pushes the dynamic bodies that it meets. Default `false`. */
  applyImpulsesToDynamicBodies(): boolean {
    return this.#pushes;
  }
  /** Sets whether it pushes dynamic bodies. */
  setApplyImpulsesToDynamicBodies(enabled: boolean): void {
    this.#pushes = enabled;
  }

  /** The mass that it pushes with. Default `null`: that of the collider's body. */
  characterMass(): number | null {
    return this.#mass;
  }
  /** Sets the mass that it pushes with. */
  setCharacterMass(mass: number | null): void {
    this.#mass = mass == null ? null : checkLength("mass", mass);
  }

  /** The gap that it keeps from every surface, in world units. */
  offset(): number {
    return this.#offset;
  }
  /** Sets that gap. */
  setOffset(value: number): void {
    this.#offset = checkLength("offset", value);
  }

  /** This has no effect, since no nudge is needed. Default 0.0001. */
  normalNudgeFactor(): number {
    return this.#nudge;
  }
  /** Sets what {@link normalNudgeFactor} returns. */
  setNormalNudgeFactor(value: number): void {
    this.#nudge = checkNumber("value", value);
  }

  /** Whether it slides along what it meets, or stops there. Default `true`. */
  slideEnabled(): boolean {
    return this.#slides;
  }
  /** Sets whether it slides. */
  setSlideEnabled(enabled: boolean): void {
    this.#slides = enabled;
  }

  /** The highest step that it walks up, in world units, or `null`. */
  autostepMaxHeight(): number | null {
    return this.#autostep?.height ?? null;
  }
  /** The room that it needs on top of a step, in world units, or `null`. */
  autostepMinWidth(): number | null {
    return this.#autostep?.width ?? null;
  }
  /** Whether it steps onto dynamic bodies too, or `null`. */
  autostepIncludesDynamicBodies(): boolean | null {
    return this.#autostep?.onDynamic ?? null;
  }
  /** Whether it walks up steps. Default `false`. */
  autostepEnabled(): boolean {
    return this.#autostep !== null;
  }
  /** Has it walk up steps of `maxHeight` that have `minWidth` of room on top, both in world units. */
  enableAutostep(maxHeight: number, minWidth: number, includeDynamicBodies: boolean): void {
    const [height, width] = [checkLength("maxHeight", maxHeight), checkLength("minWidth", minWidth)];
    this.#autostep = { height, width, onDynamic: includeDynamicBodies };
  }
  /** Has steps block it. */
  disableAutostep(): void {
    this.#autostep = null;
  }

  /** The steepest slope that it climbs, in radians. Default 45°. */
  maxSlopeClimbAngle(): number {
    return this.#climbAngle;
  }
  /** Sets that angle. */
  setMaxSlopeClimbAngle(angle: number): void {
    this.#climbAngle = checkNumber("angle", angle);
  }

  /** The gentlest slope that it slides down, in radians. Default 45°. */
  minSlopeSlideAngle(): number {
    return this.#slideAngle;
  }
  /** Sets that angle. */
  setMinSlopeSlideAngle(angle: number): void {
    this.#slideAngle = checkNumber("angle", angle);
  }

  /** How far down it follows the ground, in world units, or `null`. */
  snapToGroundDistance(): number | null {
    return this.#snap;
  }
  /** Has it follow the ground down by up to `distance`, in world units. */
  enableSnapToGround(distance: number): void {
    this.#snap = checkLength("distance", distance);
  }
  /** Has it fly off a descent. */
  disableSnapToGround(): void {
    this.#snap = null;
  }
  /** Whether it follows the ground down. Default `false`. */
  snapToGroundEnabled(): boolean {
    return this.#snap !== null;
  }

  /**
   * Works out how far `collider` gets along `desiredTranslationDelta`, in world units. The filters are those of
   * Rapier's queries. Sensors and the collider's own body never block.
   */
  computeColliderMovement(
    collider: C,
    desiredTranslationDelta: Vector,
    filterFlags?: number,
    filterGroups?: number,
    filterPredicate?: (collider: C) => boolean,
  ): void {
    const mirror = this.#mirror;
    if (!mirror) throw new SlideError("Freed", "the controller was freed; make a new one");
    const desired = checkVector("desiredTranslationDelta", desiredTranslationDelta);
    if (filterPredicate != null && typeof filterPredicate !== "function") {
      throw wrongType("filterPredicate", filterPredicate, "a function");
    }
    const own = mirror.copyCollider(mirror.checkCollider("collider", collider));
    const mass = this.#pushes ? (this.#mass ?? own.parent?.body.mass() ?? 0) : null;
    // A move that is pushed out of its region may have missed colliders, and is made again in a larger one.
    for (let further = own.carried; ;) {
      mirror.begin();
      const params = mirror.params(collider);
      this.#place = collider.translation(this.#place);
      this.#turn = collider.rotation(this.#turn);
      region.read(mirror.call("controller_region", this.#request(params, collider, desired).number(further)));
      mirror.sendNear(region, filterPredicate as ((collider: Collider) => boolean) | undefined, own);
      const request = this.#request(args(), collider, desired).number(filterFlags ?? 0);
      request.optionalNumber(filterGroups == null ? null : filterGroups >>> 0).optionalNumber(mass);
      const from = mirror.call("controller_move", request);
      const length = distance(from.vector(this.#movement), ORIGIN);
      if (length > region.allowed) {
        further = 2 * length;
        continue;
      }
      own.carried = Math.max(0, length - distance(desired, ORIGIN));
      this.#isGrounded = from.flag();
      this.#collisions = from.list(() => ({
        collider: mirror.collider(from.number()) as C | null,
        translationDeltaApplied: from.vector(),
        translationDeltaRemaining: from.vector(),
        toi: from.number(),
        witness1: from.vector(),
        witness2: from.vector(),
        normal1: from.vector(),
        normal2: from.vector(),
      }));
      mirror.applyPushes(from);
      return;
    }
  }

  #request(to: Input, collider: Collider, desired: Vector): Input {
    to.vector(this.#up).number(this.#offset).flag(this.#slides);
    const step = this.#autostep;
    to.number(this.#climbAngle).number(this.#slideAngle).optionalNumber(this.#snap).flag(!!step);
    if (step) to.number(step.height).number(step.width).flag(step.onDynamic);
    return to.number(collider.handle).vector(this.#place).rotation(this.#turn).vector(desired);
  }

  /** How far the last move got, in world units. It fills `target`, if that is given. */
  computedMovement(target: Vector = zero()): Vector {
    return copy(this.#movement, target);
  }

  /** Whether the last move ended on the ground. */
  computedGrounded(): boolean {
    return this.#isGrounded;
  }

  /** How many things the last move met. */
  numComputedCollisions(): number {
    return this.#collisions.length;
  }

  /** One of those, in order, or `null` past the last. It fills `out`, if that is given. */
  computedCollision(index: number, out = new CharacterCollision<C>()): CharacterCollision<C> | null {
    const collision = this.#collisions[index];
    if (!collision) return null;
    // Rapier's own `CharacterCollision` starts with no vectors.
    for (const name of VECTORS) out[name] = copy(collision[name], (out[name] as Vector | undefined) ?? zero());
    return Object.assign(out, { collider: collision.collider, toi: collision.toi });
  }
}
