// The tie between a character and its twin in the shadow: what is read before a call, and written back after it.

import { checkVector, SlideError } from "./errors.js";
import type { ColliderFilter, Mirror } from "./mirror.js";
import { askForSensorEvents, Passing } from "./pairs.js";
import { BodyType, type Collider, collidersOf, type RigidBody, type Shape } from "./rapier.js";
import { Region } from "./search.js";
import { copy, type Vector, zero } from "./space.js";
import { args, game, type Input, type Output } from "./wasm.js";

/** Where a call looks, apart from around the character. */
export interface Look {
  /** The length of the move, in seconds. */
  dt?: number;
  /** A place to look around instead. */
  place?: Vector;
  /** How much further it looks, in world units. */
  further?: number;
  /** The same in heights of the character. */
  heights?: number;
}

export type Write = (to: Input) => unknown;

const links = new WeakMap<RigidBody, Link>();
const region = new Region();
const vector = zero();
const blocks = () => true;

export class Link {
  velocity = zero();
  colliderFilter: ColliderFilter | null = null;
  hitBlocks: ((hit: Output) => boolean) | null = null;
  hearsSensors = true;
  isReplaying = false;
  /** The shapes that `Locomotion` was last given. */
  stances: readonly [Shape, Shape] | null = null;
  /** The handles of what the character remembers, such as its floor. Those are read wherever they are. */
  remembered: { bodies: number[]; colliders: number[] } = { bodies: [], colliders: [] };

  #isFreed = false;
  readonly #passing = new Passing();

  constructor(
    readonly mirror: Mirror,
    readonly body: RigidBody,
  ) {}

  /** Takes the place of any character that the body had. */
  claimBody(): void {
    const former = links.get(this.body);
    if (former) former.#release();
    links.set(this.body, this);
  }

  #release(): void {
    this.#isFreed = true;
    if (this.mirror.isAlive) this.#passing.set(this.mirror, []);
  }

  free(): void {
    if (this.#isFreed) return;
    const input = args().number(this.body.handle);
    this.#release();
    if (this.mirror.isAlive && this.mirror.hasBody(this.body)) this.mirror.call("body_free", input);
  }

  check(): void {
    if (this.#isFreed) throw new SlideError("Freed", "the character was freed, or another was made of its rigid body");
    this.mirror.checkBody("rigidBody", this.body);
  }

  /** Calls the twin, and returns its result. */
  call(name: string, write?: Write): Output {
    this.check();
    const to = args().number(this.body.handle).vector(checkVector("velocity", this.velocity));
    write?.(to);
    game.hitBlocks = this.hitBlocks ?? blocks;
    const from = this.mirror.call(name, to);
    from.vector(vector);
    return from;
  }

  /** The same for a call that may change `velocity`. */
  change(name: string, write?: Write): Output {
    const from = this.call(name, write);
    copy(vector, this.velocity);
    return from;
  }

  /** The same for a getter, which works whatever the game has put in `velocity`. */
  ask(name: string): Output {
    this.check();
    const from = this.mirror.call(name, args().number(this.body.handle).vector(vector));
    from.vector(vector);
    return from;
  }

  /** Reads the character's own body, and what it remembers. */
  readOwn(): void {
    const { mirror, remembered, colliderFilter } = this;
    this.check();
    mirror.begin();
    mirror.includeWhole(this.body);
    for (const handle of remembered.colliders) {
      const collider = mirror.collider(handle);
      if (collider) mirror.include(collider, colliderFilter);
      // What took the place of its floor may have left the number of colliders the same.
      else mirror.search.doubt();
    }
    for (const handle of remembered.bodies) {
      const body = mirror.body(handle);
      if (body) mirror.includeBody(body);
      else mirror.forgetBody(handle);
    }
    mirror.sendOwn(this.body);
  }

  /** Reads all that a call needs. Returns how far the character may go in it, in world units. */
  read({ dt = 0, place, further = 0, heights = 0 }: Look = {}): number {
    this.readOwn();
    region.read(this.call("body_region", (to) => to.number(dt).optionalVector(place).number(further).number(heights)));
    this.mirror.sendNear(region, this.colliderFilter);
    return region.allowed;
  }

  /** Does in the game's world what the last call did in the shadow. */
  writeBack(): void {
    const { mirror, body } = this;
    const from = mirror.call("body_changes", args().number(body.handle));
    if (body.bodyType() !== BodyType.positionBased) body.setBodyType(BodyType.positionBased, true);
    if (from.flag()) body.setTranslation(from.vector(vector), true);
    if (from.flag()) body.setRotation(from.rotation(), true);
    body.setNextKinematicTranslation(from.vector(vector));
    if (from.flag()) body.setNextKinematicRotation(from.rotation());
    if (from.flag()) body.setDominanceGroup(from.number());

    mirror.applyPushes(from);
    const handles = () => from.list(() => from.number());
    this.#passing.set(mirror, handles());
    this.remembered = { bodies: handles(), colliders: handles() };
    if (this.hearsSensors) askForSensorEvents(mirror.colliders, body);
  }

  /** Gives the game's collider the `shape` that the twin has taken. */
  writeShape(shape: Shape): void {
    const collider = collidersOf(this.body).find((own) => own.isEnabled() && !own.isSensor()) as Collider;
    collider.setShape(shape);
    collider.setTranslationWrtParent(this.mirror.call("collider_offset", args().number(collider.handle)).vector());
    // Rapier moves a collider to its new offset only with its body.
    const [target, targetTurn] = [this.body.nextTranslation(), this.body.nextRotation()];
    this.body.setTranslation(target, true);
    this.body.setRotation(targetTurn, true);
  }
}
