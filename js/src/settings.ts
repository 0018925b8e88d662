import type { Vector } from "./space.js";

/**
 * How a character body moves. Defaults are in metres, and follow the world's `lengthUnit`. A mask has one bit for each
 * of Rapier's 16 groups.
 */
export interface Settings {
  /** Which way is up, of any length. It does not turn the shape. Default +Y. */
  upDirection: Vector;
  /** Whether the body walks or floats. Default `"grounded"`. */
  motionMode: "grounded" | "floating";
  /** The gap kept from every surface, in world units. Default 0.02, or less for a small shape in a large unit. */
  skin: number;
  /** The most surfaces that one move slides along, from 1 to 1000. Default 6. */
  maxSlides: number;
  /** The steepest floor, in radians from up. Default 45°. */
  floorMaxAngle: number;
  /**
   * How far down a walking body follows its floor, in world units; 0 turns snapping off. Unless it is off, the
   * body also walks down steps of `stepHeight`, and follows a floor that slopes away at any speed. Default 0.1.
   */
  floorSnapLength: number;
  /** Lengthens the snap's probe, in world units. It never makes the body climb. Default 0. */
  snapExtraReach: number;
  /**
   * How far down a walking body looks for a floor when the usual snap finds none, in world units. It is for
   * levels whose floor boxes have hairline gaps. Default 0, off, because the body then snaps down low ledges
   * too.
   */
  seamSnapDistance: number;
  /** The highest step that the body walks up, in world units. Default 0, off. */
  stepHeight: number;
  /**
   * The narrowest tread that the body steps onto, in world units. Narrower ledges, such as those of a brick
   * wall, count as part of the riser. Default `null`: a quarter of `stepHeight`.
   */
  minStepWidth: number | null;
  /**
   * Whether the body walks up one-way platforms within `stepHeight`, rather than through their sides. Turn it on
   * while "up" is held, for stairs that can also be walked past. Default `false`.
   */
  stepsOntoOneWays: boolean;
  /** Whether the body stands still on a sloping floor. Default `true`. */
  floorStopOnSlope: boolean;
  /** Whether pushing into a slope that is too steep fails to climb it. Default `true`. */
  floorBlockOnWall: boolean;
  /** Whether the speed along the surface is the same uphill and downhill. Default `false`. */
  floorConstantSpeed: boolean;
  /** Whether a jump slides along a slanted ceiling, rather than ending there. Default `true`. */
  slideOnCeiling: boolean;
  /**
   * A floating body that meets a wall within this angle of head-on stops rather than slides, in radians. Default
   * 15°.
   */
  wallMinSlideAngle: number;
  /** Whether a wall takes the blocked part out of `velocity`, as in Godot. Default `false`. */
  wallCancelsVelocity: boolean;
  /** The groups that characters are in. Those in them pass through each other, unless `collideMask` has them too. Default 0. */
  bodyMask: number;
  /**
   * The groups that block the body. Include `bodyMask` to have characters block each other. Default `null`:
   * every group but `bodyMask`.
   */
  collideMask: number | null;
  /**
   * The groups of one-way platforms. A collider that is in every group, as it is by default, stays solid.
   * Default: none.
   */
  oneWayMask: number;
  /** The groups of floors that carry the body. Default: all. */
  platformFloorLayers: number;
  /** The groups of walls that carry a body that presses against them. Default: none. */
  platformWallLayers: number;
  /** What the body keeps of a platform's velocity when it leaves it. Default `"keepFrame"`. */
  platformOnLeave: "keepFrame" | "addVelocity" | "addUpwardVelocity" | "doNothing";
  /** Whether the body pushes dynamic bodies, and weighs on them. Default `true`. */
  pushBodies: boolean;
  /**
   * Whether a dynamic body that is heavier than the character shoves it, by momentum. If not, that body stops or
   * bounces as off a wall. Default `false`.
   */
  shovedByHeavyBodies: boolean;
  /**
   * The mass that it pushes and weighs with, in the world's unit of mass. Default 80, times `lengthUnit` for
   * each dimension of the world, as the mass of a crate of the default density is.
   */
  mass: number;
  /**
   * The most force that it pushes with, in mass times world units per second squared. Default 800, scaled as
   * `mass` is and by `lengthUnit` once more.
   */
  maxPushForce: number;
  /**
   * The furthest that a moving body may close on the character in one step and still be met on its way, in world
   * units. More costs time where bodies are many. Default `null`: what 100 m/s covers in a step of up to a
   * thirtieth of a second, and at least five eighths of the character's size.
   */
  maxClosingDistance: number | null;
  /**
   * A platform that jumps by more than this in one step, in world units, with no velocity to account for it, was
   * teleported and leaves its rider behind. Default `null`: what 100 m/s covers in a step of up to a thirtieth
   * of a second, and at least half the character's size.
   */
  teleportDistance: number | null;
  /**
   * Whether the characters in `collideMask` only press this one aside, and do not block it, so that a crowd gets
   * through a doorway. Default `false`.
   */
  softCrowd: boolean;
  /**
   * Whether `velocity` follows the floor, so that a ramp throws the body. It keeps its speed over bends, and
   * lets go of a crest that it would clear by more than `floorSnapLength` under `gravity`. Walls take from
   * `velocity`. To jump, add to it. Default `false`.
   */
  floorKeepsMomentum: boolean;
  /**
   * The greatest drop that the body walks over, in world units. The ledge of any other is a wall to it, unless
   * it jumps or climbs a wall. Default `null`: it walks off anything.
   */
  staysOnLedges: number | null;
  /**
   * A jump or a dash that clips a corner by less than this, in world units, is nudged round it and keeps its
   * speed. Default 0, off.
   */
  cornerCorrection: number;
  /** Whether a body in the air steps onto a ledge that is within `stepHeight` of its feet. Default `false`. */
  stepsInAir: boolean;
  /**
   * Whether oriented meshes and polylines block only from the front. So do meshes with `FIXINTERNALEDGES`,
   * unless they are two-sided. Default `false`.
   */
  oneSidedMeshes: boolean;
  /**
   * The body's own gravity, in world units per second squared: what `gravity` gives, and what it weighs by. It
   * does not change `upDirection`. Default `null`: the world's.
   */
  gravity: Vector | null;
}

/** The numbers of a `Locomotion`. Defaults are in metres, and follow the world's `lengthUnit`. */
export interface LocomotionSettings {
  /** The speed of a full run, in world units per second. Default 5. */
  topSpeed: number;
  /** How fast it speeds up and turns on a floor, in world units per second squared. Default 50. */
  floorAcceleration: number;
  /** The same in the air. Default 10. */
  airAcceleration: number;
  /** How fast it slows down on a floor, in world units per second squared. Default `null`: `floorAcceleration`. */
  floorBraking: number | null;
  /** The same in the air. With 0 a jump keeps its speed. Default `null`: `airAcceleration`. */
  airBraking: number | null;
  /** How fast it turns to face where it is steered, in radians per second. Default `null`: at once. */
  turnSpeed: number | null;
  /** How high a jump goes while the button is held, in world units. Default 1.2. */
  jumpHeight: number;
  /** The fraction of its upward speed that a jump keeps when the button is released, from 0 to 1. Default 0.5. */
  earlyRelease: number;
  /** How long after it has left a floor or a wall it can still jump off that, in seconds. Default 0.1. */
  coyoteTime: number;
  /** How long a press waits for a floor, in seconds. Default 0.1. */
  jumpBuffer: number;
  /** How many times it can jump in the air before it lands: 1 is a double jump. Default 0. */
  airJumps: number;
  /** How many times as strong gravity is on the way down. A launch is left to plain gravity. Default 1. */
  fallGravityScale: number;
  /** The fastest that gravity makes it fall, in world units per second. Default 50. */
  maxFallSpeed: number;
  /**
   * The fastest that it slides down a wall that it is steered into, in world units per second. Default `null`:
   * it falls freely.
   */
  wallSlideSpeed: number | null;
  /**
   * How fast a jump off a wall takes it away from that, in world units per second. Default `null`: it cannot
   * jump off walls.
   */
  wallJumpSpeed: number | null;
  /** How long it cannot be steered after a jump off a wall, in seconds. Default 0.15. */
  wallJumpTime: number;
  /** The speed of a dash, in world units per second. Default 15. */
  dashSpeed: number;
  /** How long a dash lasts, in seconds. Default 0.2. */
  dashTime: number;
  /** The least time from the end of one dash to the next, in seconds. Default 0.3. */
  dashCooldown: number;
  /** How many times it can dash in the air before it lands. Default 1. */
  airDashes: number;
  /** Its top speed on a floor while it crouches, in world units per second. Default 2.5. */
  crouchSpeed: number;
  /** Its speed on a ladder, in world units per second. Default 2.5. */
  climbSpeed: number;
  /** Its top speed in water, in world units per second. Left alone, it floats up at half of that. Default 3. */
  swimSpeed: number;
  /** How fast it speeds up, turns and stops in water, in world units per second squared. Default 10. */
  swimAcceleration: number;
  /**
   * The fraction of its height that is under water when it floats, from 0 to 1. In shallower water it wades.
   * Default 0.7.
   */
  floatDepth: number;
  /** How far above the surface a jump out of water takes its feet, in world units. Default 0.5. */
  swimJumpHeight: number;
}
