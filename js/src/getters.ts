import { checkLength, checkNumber, checkRotation, checkVector } from "./errors.js";
import type { Link } from "./link.js";
import type { Collider, Shape } from "./rapier.js";
import type { BodyContact, Impact, Ladder, Ledge, SlideCollision, Submersion, TraceEvent } from "./reports.js";
import { readers } from "./reports.js";
import { sendShape } from "./shapes.js";
import { distance, type Rotation, type Spin, type Vector, zero } from "./space.js";
import { args, type Output } from "./wasm.js";

const number = (from: Output) => from.number();
const vector = (from: Output) => from.vector();
/** How far up water and ladders are followed, in heights of the character. */
const WATER_HEIGHTS = 4;
const LADDER_HEIGHTS = 1;

/** All that a `CharacterBody` tells. Nothing here changes the character or the world. */
export class CharacterReports<C extends Collider = Collider> {
  /** @internal */
  readonly link: Link;
  /** @internal */
  protected readonly read: ReturnType<typeof readers<C>>;

  /** @internal */
  constructor(link: Link) {
    this.link = link;
    this.read = readers((handle) => link.mirror.collider(handle) as C | null);
  }

  /** Where the shape's origin is after the last move, in world units. The rigid body gets there with the next step. */
  get position(): Vector {
    return this.link.ask("translation").vector();
  }
  /** How the shape is turned. */
  get rotation(): Rotation {
    return this.link.ask("rotation").rotation();
  }
  /** Whether the last move ended on a floor. */
  get isOnFloor(): boolean {
    return this.link.ask("is_on_floor").flag();
  }
  /** Whether the last move ran into a wall, or was pushed by one. */
  get isOnWall(): boolean {
    return this.link.ask("is_on_wall").flag();
  }
  /** Whether the last move ran into a ceiling, or was pushed by one. */
  get isOnCeiling(): boolean {
    return this.link.ask("is_on_ceiling").flag();
  }
  /** Whether it is on a floor, and on no wall or ceiling. */
  get isOnFloorOnly(): boolean {
    return this.link.ask("is_on_floor_only").flag();
  }
  /** Whether it is on a wall, and on no floor or ceiling. */
  get isOnWallOnly(): boolean {
    return this.link.ask("is_on_wall_only").flag();
  }
  /** Whether it is on a ceiling, and on no floor or wall. */
  get isOnCeilingOnly(): boolean {
    return this.link.ask("is_on_ceiling_only").flag();
  }
  /** Whether the floor is a one-way, which `dropThrough` would open. */
  get isOnOneWay(): boolean {
    return this.link.ask("is_on_one_way").flag();
  }
  /** Whether it is on its way through a one-way. */
  get isDroppingThrough(): boolean {
    return this.link.ask("is_dropping_through").flag();
  }
  /** Whether it is inside something, with no way out. */
  get isCrushed(): boolean {
    return this.link.ask("is_crushed").flag();
  }
  /** Whether it was launched, and has not landed since. */
  get isLaunched(): boolean {
    return this.link.ask("is_launched").flag();
  }
  /** Whether it is attached to anything. */
  get isAttached(): boolean {
    return this.link.ask("is_attached").flag();
  }
  /** What it stands on. */
  get floorCollider(): C | null {
    return this.link.ask("get_floor_collider").option(this.read.collider);
  }
  /** What is crushing it. */
  get crushingCollider(): C | null {
    return this.link.ask("get_crushing_collider").option(this.read.collider);
  }
  /** The floor's unit normal. On the edge of a stair it is the tread's. */
  get floorNormal(): Vector | null {
    return this.link.ask("get_floor_normal").option(vector);
  }
  /** The unit normal of the last wall met. */
  get wallNormal(): Vector | null {
    return this.link.ask("get_wall_normal").option(vector);
  }
  /** The unit normal of the last ceiling met. */
  get ceilingNormal(): Vector | null {
    return this.link.ask("get_ceiling_normal").option(vector);
  }
  /** Where the floor bears it, in world units. */
  get floorPoint(): Vector | null {
    return this.link.ask("get_floor_point").option(vector);
  }
  /** The triangle, segment, cell or part of the floor at that point. */
  get floorSubshape(): number | null {
    return this.link.ask("get_floor_subshape").option(number);
  }
  /** How steep the floor is, in radians from up. */
  get floorAngle(): number | null {
    return this.link.ask("get_floor_angle").option(number);
  }
  /** The grip that `Surfaces` gave the floor. It is 1 on any other floor, and in the air. */
  get floorGrip(): number {
    return this.link.ask("get_floor_grip").number();
  }
  /** If the last move was a landing, how fast the floor was met, in world units per second. */
  get landingSpeed(): number | null {
    return this.link.ask("get_landing_speed").option(number);
  }
  /** Seconds since it was last on a floor, or `null` if it has not been on one. */
  get timeSinceFloor(): number | null {
    return this.link.ask("get_time_since_floor").option(number);
  }
  /** How far stairs moved it in the last move, in world units, and negative on the way down. */
  get steppedHeight(): number {
    return this.link.ask("get_stepped_height").number();
  }
  /** Its own gravity, or else the world's as of the last move, in world units per second squared. */
  get gravity(): Vector {
    return this.link.ask("get_gravity").vector();
  }
  /** How far the last move went, platform and pushes included, in world units. */
  get positionDelta(): Vector {
    return this.link.ask("get_position_delta").vector();
  }
  /** `positionDelta` over the last `dt`, in world units per second. */
  get realVelocity(): Vector {
    return this.link.ask("get_real_velocity").vector();
  }
  /** The last straight stretch of the last move, in world units. */
  get lastMotion(): Vector {
    return this.link.ask("get_last_motion").vector();
  }
  /** Where it was before the last move, in world units. */
  get previousPosition(): Vector {
    return this.link.ask("get_previous_translation").vector();
  }
  /** What it has of a launch on top of `velocity`, in world units per second. */
  get launchVelocity(): Vector {
    return this.link.ask("get_launch_velocity").vector();
  }
  /** The velocity at which a platform or conveyor carries it, in world units per second. */
  get platformVelocity(): Vector {
    return this.link.ask("get_platform_velocity").vector();
  }
  /** How fast the platform turns, in radians per second. */
  get platformAngularVelocity(): Spin {
    return this.link.ask("get_platform_angular_velocity").spin();
  }
  /** All that the last move ran into, in order, and then the bodies that ran into the character. */
  get slideCollisions(): SlideCollision<C>[] {
    return this.link.ask("get_slide_collisions").list(this.read.collision);
  }
  /** The bodies that ran into it in the last move, or do in the step that follows. */
  get impacts(): Impact<C>[] {
    return this.link.ask("get_impacts").list(this.read.impact);
  }
  /** The casts and contacts of the last move, if `setTracing` is on. */
  get trace(): TraceEvent<C>[] {
    return this.link.ask("get_trace").list(this.read.event);
  }

  /** The place a skin below the middle of its sole, in world units. Put a model's feet there. */
  get feet(): Vector {
    this.link.readOwn();
    return this.link.ask("get_feet").vector();
  }

  /** How tall its shape is, in world units. */
  get height(): number {
    this.link.readOwn();
    return this.link.ask("get_height").number();
  }

  /** Where to draw it, at a `fraction` from 0 to 1 of the way from the tick before to the last. It also eases stairs. */
  drawnPose(fraction: number): { position: Vector; rotation: Rotation } {
    const from = this.link.call("get_drawn_pose", (to) => to.number(checkNumber("fraction", fraction)));
    return { position: from.vector(), rotation: from.rotation() };
  }

  /** `direction`, turned as the platform turned in the last move. Keep a heading on a turntable with it. */
  turnedWithPlatform(direction: Vector): Vector {
    return this.link.call("turned_with_platform", (to) => to.vector(checkVector("direction", direction))).vector();
  }

  /** The surfaces that it touches. Those that lie in one plane count once. */
  contacts(): BodyContact<C>[] {
    this.link.read();
    return this.link.call("get_contacts").list(this.read.contact);
  }

  /** Every collider and triangle that it touches, for spikes, ice and item blocks. */
  allContacts(): BodyContact<C>[] {
    this.link.read();
    return this.link.call("get_all_contacts").list(this.read.contact);
  }

  /** The sensors that the last move went through, however fast it was. */
  sensorsCrossed(): C[] {
    this.link.read({ further: 2 * distance(this.positionDelta, zero()) });
    return this.link
      .call("sensors_crossed")
      .list(this.read.collider)
      .filter((sensor) => sensor !== null);
  }

  /** How deep it is in the water that `Surfaces` has named. */
  submersion(): Submersion<C> | null {
    this.link.read({ heights: WATER_HEIGHTS });
    return this.link.call("submersion").option(this.read.submersion);
  }

  /** The ladder that it could take hold of. */
  findLadder(): Ladder<C> | null {
    this.link.read({ heights: LADDER_HEIGHTS });
    return this.link.call("find_ladder").option(this.read.ladder);
  }

  /** The ledge within `reach` ahead and `maxHeight` above its feet that it could climb onto, both in world units. */
  findLedge(reach: Vector, maxHeight: number): Ledge<C> | null {
    const further = distance(checkVector("reach", reach), zero()) + checkLength("maxHeight", maxHeight);
    this.link.read({ further, heights: 1 });
    return this.link.call("find_ledge", (to) => to.vector(reach).number(maxHeight)).option(this.read.ledge);
  }

  /** What it would first run into along `motion` from the place `from`, both in world units. */
  testMove(from: Vector, motion: Vector): SlideCollision<C> | null {
    this.link.read({ place: checkVector("from", from), further: distance(checkVector("motion", motion), zero()) });
    return this.link.call("body_test_move", (to) => to.vector(from).vector(motion)).option(this.read.collision);
  }

  /** Whether it has room at `position`. Default: with its own `shape` and `rotation`. */
  fitsAt(position: Vector, { shape, rotation = this.rotation }: { shape?: Shape; rotation?: Rotation } = {}): boolean {
    checkVector("position", position);
    checkRotation("rotation", rotation);
    this.link.read({ place: position, further: shape ? this.sendShape(shape) : 0, heights: 1 });
    return this.link.call("fits_at", (to) => to.flag(!!shape).vector(position).rotation(rotation)).flag();
  }

  /** @internal Returns how far `shape` reaches from its origin. */
  protected sendShape(shape: Shape): number {
    this.link.check();
    sendShape(this.link.mirror.shadow, shape);
    return this.link.mirror.call("shape_radius", args()).number();
  }
}
