// What this package uses of rapier.js, in every version from 0.14. It imports nothing of Rapier, so it works
// beside any copy. From 0.20 a getter fills the object that it is given; before, it returns a new one.

import type { Inertia, Rotation, Spin, Vector } from "./space.js";

/** Any shape of rapier.js, such as `new RAPIER.Capsule(0.5, 0.4)`. */
export interface Shape {
  readonly type: number;
}

/** A `RigidBody` of rapier.js. */
export interface RigidBody extends Inertia {
  readonly handle: number;
  isValid(): boolean;
  bodyType(): number;
  setBodyType(type: number, wakeUp: boolean): void;
  isEnabled(): boolean;
  isSleeping(): boolean;
  isMoving(): boolean;
  translation(target?: Vector): Vector;
  rotation(target?: Rotation): Rotation;
  nextTranslation(target?: Vector): Vector;
  nextRotation(target?: Rotation): Rotation;
  linvel(target?: Vector): Vector;
  angvel(target?: Spin): Spin;
  setTranslation(translation: Vector, wakeUp: boolean): void;
  setRotation(rotation: Rotation, wakeUp: boolean): void;
  setNextKinematicTranslation(translation: Vector): void;
  setNextKinematicRotation(rotation: Rotation): void;
  applyImpulse(impulse: Vector, wakeUp: boolean): void;
  applyTorqueImpulse(impulse: Spin, wakeUp: boolean): void;
  wakeUp(): void;
  mass(): number;
  localCom(): Vector;
  effectiveInvMass(): Vector;
  linearDamping(): number;
  angularDamping(): number;
  dominanceGroup(): number;
  setDominanceGroup(group: number): void;
  numColliders(): number;
  collider(index: number): Collider;
}

/** A `Collider` of rapier.js. */
export interface Collider {
  readonly handle: number;
  readonly shape: Shape;
  parent(): RigidBody | null;
  isEnabled(): boolean;
  isSensor(): boolean;
  isDeformable?(): boolean;
  clearShapeCache?(): void;
  translation(target?: Vector): Vector;
  rotation(target?: Rotation): Rotation;
  translationWrtParent?(target?: Vector): Vector | null;
  rotationWrtParent?(target?: Rotation): Rotation | null;
  setTranslationWrtParent(translation: Vector): void;
  setShape(shape: Shape): void;
  collisionGroups(): number;
  activeCollisionTypes(): number;
  setActiveCollisionTypes(types: number): void;
  friction(): number;
  contactSkin(): number;
  radius(): number | undefined;
  halfHeight(): number | undefined;
  roundRadius(): number;
  halfExtents(target?: Vector): Vector | null;
  vertices(): Float32Array;
  indices(): Uint32Array | undefined;
  heightfieldHeights(): Float32Array;
  projectPoint(point: Vector, solid: boolean): { point: Vector } | null;
}

/** A `World` of rapier.js, whose colliders have the type `C`. */
export interface World<C extends Collider = Collider> {
  readonly gravity: Vector;
  readonly integrationParameters: {
    readonly dt: number;
    readonly lengthUnit: number;
    readonly numSolverIterations: number;
    readonly normalizedPredictionDistance: number;
  };
  readonly bodies: {
    get(handle: number): RigidBody | null;
    len(): number;
    forEach(visit: (body: RigidBody) => void): void;
  };
  readonly colliders: {
    readonly raw: unknown;
    get(handle: number): C | null;
    len(): number;
    forEach(visit: (collider: C) => void): void;
  };
  collidersWithAabbIntersectingAabb(center: Vector, halfExtents: Vector, visit: (collider: C) => boolean): void;
  propagateModifiedBodyPositionsToColliders(): void;
}

/** @internal Some of `RigidBodyType`. */
export const BodyType = { dynamic: 0, fixed: 1, positionBased: 2, velocityBased: 3 } as const;

/** @internal Some of `ActiveCollisionTypes`. */
export const Pairs = { dynamicKinematic: 0x000c, kinematicFixed: 0x2200, kinematicKinematic: 0xcc00 } as const;

const bits = new Float64Array(1);
const parts = new Uint32Array(bits.buffer);

/** @internal A handle holds an index and a generation. */
export function indexOf(handle: number): number {
  bits[0] = handle;
  return parts[0] ?? 0;
}

/** @internal In a restored world, a collider that has no body claims the one with index 0. */
export function parentOf(collider: Collider): RigidBody | null {
  const body = collider.parent();
  if (!body || indexOf(body.handle) !== 0) return body;
  if (collider.translationWrtParent) return collider.translationWrtParent() ? body : null;
  return body.isValid() && collidersOf(body).includes(collider) ? body : null;
}

/** @internal */
export function collidersOf(body: RigidBody): Collider[] {
  const colliders = [];
  for (let index = 0, count = body.numColliders(); index < count; index++) colliders.push(body.collider(index));
  return colliders;
}
