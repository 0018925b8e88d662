import { checkLength, checkRotation, checkVector, SlideError, wrongType } from "./errors.js";
import { Fields } from "./fields.js";
import { CharacterReports } from "./getters.js";
import { Link, type Look, type Write } from "./link.js";
import { type ColliderFilter, Mirror } from "./mirror.js";
import type { Collider, RigidBody, Shape, World } from "./rapier.js";
import type { BodyMotion } from "./records.js";
import { readers, type SlideCollision } from "./reports.js";
import type { Settings } from "./settings.js";
import { copy, distance, isOrdinary, ORIGIN, type Rotation, type Vector } from "./space.js";
import { args, askGame, type Output } from "./wasm.js";

/** What a `CharacterBody` is made with. */
export interface CharacterOptions extends Partial<Settings> {
  /** Whether the sensors that it comes near are set up to meet kinematic bodies. Default `true`. */
  sensorEvents?: boolean;
  /** Whether other characters know it for one of them. If not, it is a moving platform to them. Default `true`. */
  countsAsCharacter?: boolean;
}

/** The world of a `replay`. */
export interface Past {
  /** Has the character meet `body` with the `motion` that it had, until it is put back again or the replay ends. */
  putBack(body: RigidBody, motion: BodyMotion): void;
}

const FIELDS = new Fields<Settings>("settings_fields");
const ANCHORS = ["feet", "middle", "head"] as const;

/**
 * A character that walks, jumps and slides through a world. Set `velocity`, gravity included, and call
 * `moveAndSlide` once a tick, before `world.step()`.
 */
export class CharacterBody<C extends Collider = Collider> extends CharacterReports<C> {
  #settings: Readonly<Settings>;
  /** What the hit filter threw in the present call. */
  #thrown: { error: unknown } | null = null;

  /** Makes a character of a kinematic `rigidBody`, all of whose solid colliders are swept. It becomes position-based. */
  constructor(
    world: World<C>,
    /** The body that carries its shape. A move sets its next position, and the world's step takes it there. */
    readonly rigidBody: RigidBody,
    options: CharacterOptions = {},
  ) {
    super(new Link(Mirror.of(world), rigidBody));
    const { sensorEvents = true, countsAsCharacter = true, ...settings } = options;
    const [{ link }, given] = [this, FIELDS.encode(settings)];
    link.readOwn();
    const request = () => args().number(rigidBody.handle).numbers(given).flag(countsAsCharacter);
    this.#settings = FIELDS.fetch(() => link.mirror.call("body_new", request()));
    link.hearsSensors = sensorEvents;
    link.claimBody();
    link.writeBack();
  }

  /** Ends its use, and leaves the rigid body in the world. Removing that body frees the character too. */
  free(): void {
    this.link.free();
  }

  /** The velocity of the next move, in world units per second, relative to any platform that it stands on. Default zero. */
  get velocity(): Vector {
    return this.link.velocity;
  }
  set velocity(velocity: Vector) {
    copy(checkVector("velocity", velocity), this.link.velocity);
  }

  /** The settings in force. */
  get settings(): Readonly<Settings> {
    return this.#settings;
  }

  /** Changes the settings that are given, and leaves the others. */
  setSettings(settings: Partial<Settings>): void {
    const given = FIELDS.encode(settings);
    this.#settings = FIELDS.fetch(() => this.link.call("body_set_settings", (to) => to.numbers(given)));
  }

  /** @internal Reads the world, makes a call, and writes back what it did. */
  act<T>(name: string, look: Look, write: Write | undefined, result: (from: Output) => T): T {
    this.link.read(look);
    const value = result(this.#filtered(() => this.link.change(name, write)));
    this.link.writeBack();
    return value;
  }

  /** Makes a call in which the hit filter may be asked. If that throws, the call is taken back. */
  #filtered(call: () => Output): Output {
    if (!this.link.hitBlocks) return call();
    const [saved, velocity] = [this.state(), { ...this.velocity }];
    const indices = this.link.mirror.call("collider_indices", args());
    this.#byIndex = new Map(indices.list((from) => [from.number(), from.number()] as const));
    this.#thrown = null;
    const from = call();
    const thrown = this.#thrown as { error: unknown } | null;
    if (!thrown) return from;
    this.link.call("body_restore", (to) => to.list(saved));
    this.velocity = velocity;
    throw thrown.error;
  }
  #byIndex = new Map<number, number>();

  /** Moves along `velocity` for `dt` seconds, and returns whether it ran into anything. Default: the world's `timestep`. */
  moveAndSlide(dt?: number): boolean {
    const { link } = this;
    link.check();
    const time = checkLength("dt", dt ?? link.mirror.world.integrationParameters.dt);
    // A move that is pushed out of its region is taken back, and made again in a larger one.
    for (let further = 0; ;) {
      const allowed = link.read({ dt: time, further });
      const write: Write = (to) => to.number(time).number(allowed).flag(link.isReplaying);
      const from = this.#filtered(() => link.change("body_move_and_slide", write));
      further = 2 * from.number();
      if (!from.flag()) continue;
      const hasMet = from.flag();
      link.writeBack();
      return hasMet;
    }
  }

  /** Moves along `motion`, in world units, up to the first thing in the way, and returns that. */
  moveAndCollide(motion: Vector): SlideCollision<C> | null {
    const look = { further: distance(checkVector("motion", motion), ORIGIN), heights: 1 };
    return this.act(
      "body_move_and_collide",
      look,
      (to) => to.vector(motion),
      (from) => from.option(this.read.collision),
    );
  }

  /** Snaps to a floor within the snap length, whatever the velocity, and returns whether it is on one. */
  applyFloorSnap(): boolean {
    return this.act("body_apply_floor_snap", {}, undefined, flag);
  }

  /** Lets it fall through the one-way platform that it stands on. */
  dropThrough(): void {
    this.link.change("body_drop_through");
  }

  /** Puts it at `position` at once, in world units, with nothing swept or pushed on the way. */
  teleport(position: Vector): void {
    this.act("body_teleport", { place: checkVector("position", position) }, (to) => to.vector(position), nothing);
  }

  /** Moves it by `offset`, in world units, as part of moving the whole world by that. */
  shiftOrigin(offset: Vector): void {
    checkVector("offset", offset);
    this.act("body_shift_origin", {}, (to) => to.vector(offset), nothing);
  }

  /** Turns its shape. The next move pushes it out of any overlap. */
  setRotation(rotation: Rotation): void {
    checkRotation("rotation", rotation);
    this.act("body_set_rotation", {}, (to) => to.rotation(rotation), nothing);
  }

  /** Turns its shape if that has room, and returns whether it had. */
  trySetRotation(rotation: Rotation): boolean {
    checkRotation("rotation", rotation);
    return this.act("body_try_set_rotation", { heights: 1 }, (to) => to.rotation(rotation), flag);
  }

  /** Swaps its shape if the new one has room, and returns whether it had. Default `anchor`: a walker's feet stay. */
  setShape(shape: Shape, anchor?: (typeof ANCHORS)[number]): boolean {
    if (anchor !== undefined && !ANCHORS.includes(anchor))
      throw wrongType("anchor", anchor, `one of ${ANCHORS.join(", ")}`);
    const write: Write = (to) => to.optionalNumber(anchor && ANCHORS.indexOf(anchor));
    const fits = this.act("body_set_shape", { further: 2 * this.sendShape(shape) }, write, flag);
    if (fits) this.link.writeShape(shape);
    return fits;
  }

  /** Throws it with `velocity`, in world units per second. It leaves its floor and follows a true arc. */
  launch(velocity: Vector): void {
    this.link.change("body_launch", (to) => to.vector(checkVector("velocity", velocity)));
  }

  /** Launches it with what `impulse` adds to its velocity, by the setting `mass`. */
  applyImpulse(impulse: Vector): void {
    this.link.change("body_apply_impulse", (to) => to.vector(checkVector("impulse", impulse)));
  }

  /** Ends a launch before it lands. What is left of it is added to `velocity`. */
  endLaunch(): void {
    this.link.change("body_end_launch");
  }

  /** Adds a `displacement` to the next move, in world units, for root motion and wind. It leaves `velocity` alone. */
  moveBy(displacement: Vector): void {
    this.link.change("body_move_by", (to) => to.vector(checkVector("displacement", displacement)));
  }

  /** Has it go wherever `holder` goes, as on a rope or in a seat, until `detach`. */
  attachTo(holder: RigidBody | C): void {
    const { link } = this;
    const { mirror, remembered } = link;
    const isCollider = typeof (holder as Partial<Collider> | null)?.isSensor === "function";
    if (isCollider) remembered.colliders.push(mirror.checkCollider("holder", holder as C).handle);
    else remembered.bodies.push(mirror.checkBody("holder", holder as RigidBody).handle);
    this.act(isCollider ? "body_attach_to_collider" : "body_attach_to", {}, (to) => to.number(holder.handle), nothing);
  }

  /** Lets go of what it is attached to. */
  detach(): void {
    this.link.change("body_detach");
  }

  /** Keeps it to the plane through its place that has this `normal`, for 2.5D. Only in 3D. Default `null`: it is free. */
  setPlaneNormal(normal: Vector | null): void {
    this.link.call("body_set_plane_normal", (to) => to.optionalVector(normal && checkVector("normal", normal)));
  }

  /** Lets it pass through `body`, and not shove it. */
  addCollisionExceptionWith(body: RigidBody): void {
    this.link.mirror.copyBody(this.link.mirror.checkBody("body", body));
    this.link.call("body_add_exception", (to) => to.number(body.handle));
  }

  /** Has `body` block it again. */
  removeCollisionExceptionWith(body: RigidBody): void {
    this.link.mirror.copyBody(this.link.mirror.checkBody("body", body));
    this.link.call("body_remove_exception", (to) => to.number(body.handle));
  }

  /** Has only the colliders for which `blocks` is true block it. Default `null`: all. */
  setColliderFilter(blocks: ((collider: C) => boolean) | null): void {
    this.link.colliderFilter = checkFilter(blocks) as ColliderFilter | null;
  }

  /** Has only the contacts for which `blocks` is true block it. It may be asked several times a move. Default `null`: all. */
  setHitFilter(blocks: ((hit: SlideCollision<C>) => boolean) | null): void {
    const filter = checkFilter(blocks);
    this.link.call("body_set_hit_filter", (to) => to.flag(!!filter));
    const { collision } = readers((index) => this.link.mirror.collider(this.#byIndex.get(index) ?? NaN) as C | null);
    this.link.hitBlocks =
      filter &&
      ((from) => {
        try {
          return askGame(filter, collision(from));
        } catch (error) {
          this.#thrown ??= { error };
          return true;
        }
      });
  }

  /** Sets whether each move records a `trace`. Default `false`. */
  setTracing(isOn: boolean): void {
    this.link.call("body_set_tracing", (to) => to.flag(isOn));
  }

  /** All that it remembers, `velocity` included, for rollback or a saved game. Keep it beside `world.takeSnapshot()`. */
  state(): Uint8Array {
    return Uint8Array.from(this.link.call("body_state").list((from) => from.number()));
  }

  /** Goes back to a saved `state`. Restore the world first. After `restoreSnapshot`, make the character anew in that world. */
  restore(state: Uint8Array): void {
    const { link } = this;
    link.check();
    if (!(state instanceof Uint8Array)) throw wrongType("state", state, "the `Uint8Array` that `state()` gave");
    const from = link.mirror.call("state_needs", args().list(state));
    const [place, bodies, colliders] = [from.vector(), from.list(() => from.number()), from.list(() => from.number())];
    const wasCrouching = link.ask("locomotion_is_crouching").flag();
    link.remembered = { bodies, colliders };
    // A state is how a game recovers from a velocity that has gone wrong.
    if (!isOrdinary(this.velocity)) this.velocity = ORIGIN;
    this.act("body_restore", { place }, (to) => to.list(state), nothing);
    const isCrouching = link.ask("locomotion_is_crouching").flag();
    if (link.stances && isCrouching !== wasCrouching) link.writeShape(link.stances[isCrouching ? 1 : 0]);
  }

  /**
   * Goes back to `state`, and calls `tick` for each of the `inputs`: for a client that has heard from its server. `tick` steers
   * and moves the character. The world is not stepped, and nothing is pushed again. If `tick` throws, nothing has changed.
   */
  replay<Input>(state: Uint8Array, inputs: Iterable<Input>, tick: (input: Input, past: Past) => void): void {
    const { link } = this;
    if (link.isReplaying) throw new SlideError("Reentered", "`replay` was called during a replay");
    const [present, putBack] = [this.state(), new Set<RigidBody>()];
    const past: Past = {
      putBack(body, motion) {
        for (const name of ["translation", "nextTranslation", "linvel"] as const) checkVector(name, motion[name]);
        link.mirror.putBack(link.mirror.checkBody("body", body), motion);
        putBack.add(body);
      },
    };
    this.restore(state);
    link.isReplaying = true;
    try {
      for (const input of inputs) tick(input, past);
    } catch (error) {
      this.restore(present);
      throw error;
    } finally {
      link.isReplaying = false;
      for (const body of putBack) link.mirror.putBack(body, null);
    }
  }
}

const flag = (from: Output) => from.flag();
const nothing = () => undefined;

function checkFilter<T>(filter: T | null): T | null {
  if (filter === null || typeof filter === "function") return filter;
  throw wrongType("blocks", filter, "a function or null");
}
