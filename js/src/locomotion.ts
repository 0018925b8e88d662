import type { CharacterBody } from "./body.js";
import { checkLength, checkVector, wrongType } from "./errors.js";
import { Fields } from "./fields.js";
import type { Collider, Shape, World } from "./rapier.js";
import type { LocomotionSettings } from "./settings.js";
import { sendShape } from "./shapes.js";
import type { Vector } from "./space.js";
import { args, type Input } from "./wasm.js";

const FIELDS = new Fields<LocomotionSettings>("locomotion_fields");
const ACTIVITIES = ["idle", "running", "rising", "falling", "sliding", "climbing", "swimming", "dashing"] as const;

/** What a character is doing, for choosing its animation. */
export type Activity = (typeof ACTIVITIES)[number];

/**
 * How a character runs, jumps, dashes, crouches, climbs and swims. Call `drive` before each move, in place of adding
 * gravity. It holds only numbers, so characters can share one. Its memory is in each character's `state`.
 */
export class Locomotion {
  #settings: Readonly<Partial<LocomotionSettings>> = {};
  /** Encoded on first use, so that a `Locomotion` can be made before `init`. */
  #numbers: number[] | undefined;

  /** What is left out of `settings` has its default. */
  constructor(settings: Partial<LocomotionSettings> = {}) {
    this.#settings = Object.freeze({ ...settings });
  }

  /** The defaults, in the units of `world`. */
  static defaults(world: World): Readonly<LocomotionSettings> {
    return FIELDS.fetch(() => args().number(world.integrationParameters.lengthUnit).call("locomotion_defaults", 0));
  }

  /** The settings that were given. */
  get settings(): Readonly<Partial<LocomotionSettings>> {
    return this.#settings;
  }

  /** Changes the settings that are given, and leaves the others. */
  setSettings(settings: Partial<LocomotionSettings>): void {
    const all = Object.freeze({ ...this.#settings, ...settings });
    [this.#numbers, this.#settings] = [FIELDS.encode(all), all];
  }

  #writer(more: (to: Input) => unknown = () => undefined): (to: Input) => unknown {
    const numbers = (this.#numbers ??= FIELDS.encode(this.#settings));
    return (to) => more(to.numbers(numbers));
  }

  /**
   * Sets the `velocity` of `body` for a move of `dt` seconds, gravity included, and returns whether it jumped. `wish` is where
   * the player steers, of length 1 for a full run; its upward part climbs and swims. `jump` is whether the button is down.
   * Default `dt`: the world's `timestep`.
   */
  drive<C extends Collider>(body: CharacterBody<C>, wish: Vector, jump: boolean, dt?: number): boolean {
    const { link } = body;
    link.check();
    const time = checkLength("dt", dt ?? link.mirror.world.integrationParameters.dt);
    const looks = link.mirror.hasVolumes;
    checkVector("wish", wish);
    const write = this.#writer((to) => to.vector(wish).flag(jump).number(time).flag(looks));
    if (looks) return body.act("locomotion_drive", { dt: time, heights: 1 }, write, (from) => from.flag());
    return link.change("locomotion_drive", write).flag();
  }

  /** Has the next `drive` begin a jump of `height` world units, from wherever the character is. */
  jump<C extends Collider>(body: CharacterBody<C>, height: number): void {
    body.link.change(
      "locomotion_jump",
      this.#writer((to) => to.number(checkLength("height", height))),
    );
  }

  /** Has the next `drive` begin a dash along `direction`, or the way that it faces if that is zero. Returns whether it may. */
  dash<C extends Collider>(body: CharacterBody<C>, direction: Vector): boolean {
    return body.link
      .change(
        "locomotion_dash",
        this.#writer((to) => to.vector(checkVector("direction", direction))),
      )
      .flag();
  }

  /**
   * Crouches while `isDown`, and stands up as soon as there is room. Call it on every tick, with the same standing and
   * crouching `shapes`. Returns whether the character crouches.
   */
  crouch<C extends Collider>(body: CharacterBody<C>, shapes: readonly [Shape, Shape], isDown: boolean): boolean {
    const { link } = body;
    if (!Array.isArray(shapes as unknown)) throw wrongType("shapes", shapes, "a standing and a crouching shape");
    const was = this.isCrouching(body);
    const areNew = link.stances?.[0] !== shapes[0] || link.stances[1] !== shapes[1];
    if (!areNew && was === isDown) return was;
    const write = this.#writer((to) => to.flag(areNew).flag(isDown));
    if (areNew) for (const shape of [shapes[0], shapes[1]]) sendShape(link.mirror.shadow, shape);
    link.stances = null;
    const is = body.act("locomotion_crouch", { heights: 2 }, write, (from) => from.flag());
    link.stances = [shapes[0], shapes[1]];
    if (is !== was) link.writeShape(shapes[is ? 1 : 0]);
    return is;
  }

  /** Whether the character crouches. Default `false`. */
  isCrouching<C extends Collider>(body: CharacterBody<C>): boolean {
    return body.link.ask("locomotion_is_crouching").flag();
  }

  /** What the character is doing after its last move. */
  activity<C extends Collider>(body: CharacterBody<C>): Activity {
    return body.link.call("locomotion_activity", this.#writer()).choice(ACTIVITIES);
  }

  /** The unit direction that the character faces, for turning its model, or `null` until it has been steered. */
  facing<C extends Collider>(body: CharacterBody<C>): Vector | null {
    return body.link.ask("locomotion_facing").option((from) => from.vector());
  }

  /** Has the character face `direction` at once. Any length will do. */
  setFacing<C extends Collider>(body: CharacterBody<C>, direction: Vector): void {
    body.link.call("locomotion_set_facing", (to) => to.vector(checkVector("direction", direction)));
  }
}
