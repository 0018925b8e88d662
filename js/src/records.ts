// Reading one body or collider of the game's world, as the records of `wasm/src/sync.rs`.

import { BodyType, type Collider, type RigidBody, type Shape } from "./rapier.js";
import type { Size } from "./shapes.js";
import {
  AXES,
  inertiaOf,
  noSpin,
  putRotation,
  putVector,
  type Rotation,
  type Spin,
  turnLocksOf,
  upright,
  type Vector,
  zero,
} from "./space.js";
import { args, type Input } from "./wasm.js";

/** Where a body is in one tick, and where it is going. `motionOf` takes it, for a replay. */
export interface BodyMotion {
  /** Where it is, in world units. */
  translation: Vector;
  /** How it is turned. */
  rotation: Rotation;
  /** Where a position-based body is sent. */
  nextTranslation: Vector;
  /** How that is to be turned. */
  nextRotation: Rotation;
  /** Its velocity, in world units per second. */
  linvel: Vector;
  /** Its angular velocity, in radians per second. */
  angvel: Spin;
}

/** The motion that `body` has now. Take it just before the character moves, and a replay is exact. */
export const motionOf = (body: RigidBody): BodyMotion => ({
  translation: body.translation(),
  rotation: body.rotation(),
  nextTranslation: body.nextTranslation(),
  nextRotation: body.nextRotation(),
  linvel: body.linvel(),
  angvel: body.angvel(),
});

/** @internal A body that the shadow has. */
export interface BodyCopy {
  readonly body: RigidBody;
  /** The last turn for which it was brought up to date, and its type then. */
  turn: number;
  type: number;
  isAsleep: boolean;
  /** Whether it was fixed or asleep when the shadow last got its pose. */
  wasAtRest: boolean;
  /** Whether it still is, and its colliders are where they were. Its pose is then not read. */
  hasRested: boolean;
  /** The mass that the shadow has, or NaN if that must be read again. */
  mass: number;
  /** Where a replay has put it. */
  past: BodyMotion | null;
}

/** @internal A collider that the shadow has. */
export interface ColliderCopy {
  readonly collider: Collider;
  readonly parent: BodyCopy | null;
  readonly size: Size;
  turn: number;
  shape: Shape | null;
  /** Where it was last seen at rest, and whether the shadow lacks that. */
  readonly pose: Float64Array;
  isStale: boolean;
  isDeformable: boolean;
  isSensor: boolean;
  isFilteredOut: boolean;
  /** How far a platform or a push took it in the drop-in's last move, in world units. */
  carried: number;
}

const [vector, rotation, spin] = [zero(), upright(), noSpin()];
const pose = new Float64Array(7);

/** @internal Whether `copy` is not where it was when this was last asked. */
export function hasMoved({ collider, pose: last }: ColliderCopy): boolean {
  const count = putRotation(pose, putVector(pose, 0, collider.translation(vector)), collider.rotation(rotation));
  let isSame = true;
  for (let index = 0; index < count; index++) {
    isSame &&= pose[index] === last[index];
    last[index] = pose[index] ?? NaN;
  }
  return !isSame;
}

/** @internal A character does not need the velocity of its `own` body. */
export function writeBody(to: Input, { body, type, past, isAsleep, hasRested }: BodyCopy, isOwn: boolean): void {
  const isSent = type === BodyType.positionBased;
  to.number(body.handle).number(type).flag(!hasRested);
  if (!hasRested)
    to.vector(past?.translation ?? body.translation(vector)).rotation(past?.rotation ?? body.rotation(rotation));
  to.flag(isSent);
  if (isSent)
    to.vector(past?.nextTranslation ?? body.nextTranslation(vector)).rotation(
      past?.nextRotation ?? body.nextRotation(rotation),
    );
  if (past) to.flag(true).vector(past.linvel).spin(past.angvel);
  else if (isOwn || isAsleep || type === BodyType.fixed || !body.isMoving()) to.flag(false);
  else to.flag(true).vector(body.linvel(vector)).spin(body.angvel(spin));
  to.flag(isAsleep).number(type === BodyType.fixed ? 0 : body.dominanceGroup());
}

/** @internal */
export function writeCollider(to: Input, { collider, parent, isSensor, isFilteredOut, isStale }: ColliderCopy): void {
  const isRead = parent ? !parent.hasRested : isStale;
  const offset = isRead && parent && collider.translationWrtParent?.(vector);
  to.number(collider.handle).flag(!!offset).flag(isRead);
  if (offset) to.vector(offset).rotation(collider.rotationWrtParent?.(rotation) ?? rotation);
  else if (isRead) to.vector(collider.translation(vector)).rotation(collider.rotation(rotation));
  if (parent?.past && !offset) to.flag(true).vector(parent.body.translation()).rotation(parent.body.rotation());
  else to.flag(false);
  to.number(collider.collisionGroups() >>> 0)
    .flag(isSensor)
    .flag(isFilteredOut);
  // Friction and contact skins matter only where the solver moves things.
  const isSolved = parent !== null && parent.type !== BodyType.fixed;
  to.number(isSolved ? collider.friction() : 0).number(isSolved ? collider.contactSkin() : 0);
}

/** @internal Sends the mass of a body, if it has changed. */
export function sendMass(world: number, copy: BodyCopy): void {
  const { body, type } = copy;
  const mass = body.mass();
  if (mass === copy.mass) return;
  // A lock has no getter, and shows as a zero in the inverse mass.
  const inverse = body.effectiveInvMass();
  const locks = AXES.reduce((bits, axis, bit) => (inverse[axis] ? bits : bits | (1 << bit)), turnLocksOf(body));
  const rest = [type === BodyType.dynamic ? locks : 0, body.linearDamping(), body.angularDamping()];
  args()
    .number(body.handle)
    .vector(body.localCom())
    .numbers([mass, ...inertiaOf(body), ...rest])
    .call("set_mass", world);
  copy.mass = mass;
}
