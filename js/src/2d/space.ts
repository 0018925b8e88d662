// What differs between two dimensions and three. This is the side with two.

/** A point or a direction, in world units. */
export interface Vector {
  x: number;
  y: number;
}

/** An angle in radians, counter-clockwise. */
export type Rotation = number;

/** An angular velocity in radians per second, or a torque. */
export type Spin = number;

/** @internal */
export const AXES = ["x", "y"] as const;

/** @internal The name of each number in rapier.js's `ShapeType`. A round shape has the name of its core. */
export const SHAPES = [
  ...["ball", "cuboid", "capsule", "segment", "polyline", "triangle", "trimesh", "heightfield", "compound"],
  ...["hull", "cuboid", "triangle", "hull", "halfspace", "voxels"],
];

/** @internal */
export const zero = (): Vector => ({ x: 0, y: 0 });

/** @internal */
export const ORIGIN: Readonly<Vector> = zero();

/** @internal */
export const upright = (): Rotation => 0;

/** @internal */
export const noSpin = upright;

/** @internal */
export const distance = (a: Vector, b: Vector): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** @internal Sets each part of `into` to that of `vector`, plus `more`. */
export function grow(vector: Vector, more: number, into: Vector): Vector {
  into.x = vector.x + more;
  into.y = vector.y + more;
  return into;
}

/** @internal */
export const copy = (vector: Vector, into: Vector): Vector => grow(vector, -0, into);

/** @internal Whether `vector` surely has a finite number for each part. */
export const isOrdinary = (vector: Partial<Vector> | null | undefined): boolean =>
  typeof vector?.x === "number" && typeof vector.y === "number" && distance(vector as Vector, ORIGIN) < 1e38;

/** @internal Each `put` returns the index after what it wrote. */
export function putVector(numbers: Float64Array, at: number, vector: Vector): number {
  numbers[at] = vector.x;
  numbers[at + 1] = vector.y;
  return at + 2;
}

/** @internal */
export function putRotation(numbers: Float64Array, at: number, rotation: Rotation): number {
  numbers[at] = rotation;
  return at + 1;
}

/** @internal */
export const putSpin = putRotation;

/** @internal */
export function takeVector(from: { number(): number }, into: Vector): Vector {
  into.x = from.number();
  into.y = from.number();
  return into;
}

/** @internal */
export const takeRotation = (from: { number(): number }): Rotation => from.number();

/** @internal */
export const takeSpin = takeRotation;

/** How a rigid body of rapier.js resists turning. */
export interface Inertia {
  principalInertia(): number;
  effectiveWorldInvInertia?(): number;
  effectiveWorldInvInertiaSqrt?(): number;
}

/** @internal The numbers of a body's inertia. */
export const inertiaOf = (body: Inertia): number[] => [body.principalInertia()];

/** @internal The bits of Rapier's `LockedAxes` for turning. A lock shows only as a zero inverse inertia. */
export const turnLocksOf = (body: Inertia): number =>
  (body.effectiveWorldInvInertia?.() ?? body.effectiveWorldInvInertiaSqrt?.()) ? 0 : 32;
