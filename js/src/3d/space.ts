// What differs between two dimensions and three. This is the side with three.

/** A point or a direction, in world units. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A unit quaternion. */
export interface Rotation {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** An angular velocity in radians per second, or a torque, about each axis. */
export type Spin = Vector;

/** @internal */
export const AXES = ["x", "y", "z"] as const;

/** @internal The name of each number in rapier.js's `ShapeType`. A round shape has the name of its core. */
export const SHAPES = [
  ...["ball", "cuboid", "capsule", "segment", "polyline", "triangle", "trimesh", "heightfield", "compound"],
  ...["hull", "cylinder", "cone", "cuboid", "triangle", "cylinder", "cone", "hull", "halfspace", "voxels"],
];

/** @internal */
export const zero = (): Vector => ({ x: 0, y: 0, z: 0 });

/** @internal */
export const ORIGIN: Readonly<Vector> = zero();

/** @internal */
export const upright = (): Rotation => ({ x: 0, y: 0, z: 0, w: 1 });

/** @internal */
export const noSpin = zero;

/** @internal */
export const distance = (a: Vector, b: Vector): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);

/** @internal Sets each part of `into` to that of `vector`, plus `more`. */
export function grow(vector: Vector, more: number, into: Vector): Vector {
  into.x = vector.x + more;
  into.y = vector.y + more;
  into.z = vector.z + more;
  return into;
}

/** @internal */
export const copy = (vector: Vector, into: Vector): Vector => grow(vector, -0, into);

/** @internal Whether `vector` surely has a finite number for each part. */
export const isOrdinary = (vector: Partial<Vector> | null | undefined): boolean =>
  typeof vector?.x === "number" &&
  typeof vector.y === "number" &&
  typeof vector.z === "number" &&
  distance(vector as Vector, ORIGIN) < 1e38;

/** @internal Each `put` returns the index after what it wrote. */
export function putVector(numbers: Float64Array, at: number, vector: Vector): number {
  numbers[at] = vector.x;
  numbers[at + 1] = vector.y;
  numbers[at + 2] = vector.z;
  return at + 3;
}

/** @internal */
export function putRotation(numbers: Float64Array, at: number, rotation: Rotation): number {
  numbers[putVector(numbers, at, rotation)] = rotation.w;
  return at + 4;
}

/** @internal */
export const putSpin = putVector;

/** @internal */
export function takeVector(from: { number(): number }, into: Vector): Vector {
  into.x = from.number();
  into.y = from.number();
  into.z = from.number();
  return into;
}

/** @internal */
export const takeRotation = (from: { number(): number }): Rotation => ({
  x: from.number(),
  y: from.number(),
  z: from.number(),
  w: from.number(),
});

/** @internal */
export const takeSpin = (from: { number(): number }): Spin => takeVector(from, zero());

interface Matrix {
  readonly m11: number;
  readonly m22: number;
  readonly m33: number;
}

/** How a rigid body of rapier.js resists turning. */
export interface Inertia {
  principalInertia(): Vector;
  principalInertiaLocalFrame(): Rotation;
  effectiveWorldInvInertia?(): Matrix;
  effectiveWorldInvInertiaSqrt?(): Matrix;
}

/** @internal The numbers of a body's inertia. */
export function inertiaOf(body: Inertia): number[] {
  const [inertia, frame] = [body.principalInertia(), body.principalInertiaLocalFrame()];
  return [inertia.x, inertia.y, inertia.z, frame.x, frame.y, frame.z, frame.w];
}

/** @internal The bits of Rapier's `LockedAxes` for turning. Locks show only as zeros in the inverse inertia. */
export function turnLocksOf(body: Inertia): number {
  const inverse = body.effectiveWorldInvInertia?.() ?? body.effectiveWorldInvInertiaSqrt?.();
  return (inverse?.m11 ? 0 : 8) | (inverse?.m22 ? 0 : 16) | (inverse?.m33 ? 0 : 32);
}
