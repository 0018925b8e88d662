// Copying the shapes of rapier.js into the shadow.

import { SlideError, wrongType } from "./errors.js";
import type { Collider, Shape } from "./rapier.js";
import { AXES, copy, distance, type Rotation, SHAPES, type Vector, zero } from "./space.js";
import { args } from "./wasm.js";

/** The fields of all shapes. Each has those of its own type. */
interface Fields extends Shape {
  radius: number;
  halfHeight: number;
  halfExtents: Vector;
  borderRadius?: number;
  a: Vector;
  b: Vector;
  c: Vector;
  normal: Vector;
  vertices: Float32Array;
  indices?: Uint32Array | null;
  flags?: number;
  heights: Float32Array;
  scale: Vector;
  nrows?: number;
  data: Int32Array | Float32Array;
  voxelSize: Vector;
  shapes: Shape[];
  positions: Vector[];
  rotations: Rotation[];
}

/** What a collider's setters can change. They leave `collider.shape` as it was, so these are read on every move. */
export interface Size {
  radius: number;
  halfHeight: number;
  halfExtents: Vector;
  borderRadius: number;
}

export const noSize = (): Size => ({ radius: 0, halfHeight: 0, halfExtents: zero(), borderRadius: 0 });
export const kindOf = (shape: Shape): string | undefined => SHAPES[shape.type];

const extents = zero();

/** Brings `size` up to date, and returns whether it changed. */
export function readSize(collider: Collider, shape: Shape, size: Size): boolean {
  const kind = kindOf(shape);
  const fields = shape as Fields;
  let { radius, halfHeight } = size;
  let hasChanged = false;
  if (kind === "cuboid") {
    const now = collider.halfExtents(extents) ?? fields.halfExtents;
    hasChanged = distance(now, size.halfExtents) > 0;
    copy(now, size.halfExtents);
  } else if (kind === "ball" || kind === "capsule" || kind === "cylinder" || kind === "cone") {
    // Before 0.20 these getters give nothing for a round cone.
    radius = collider.radius() ?? fields.radius;
    if (kind !== "ball") halfHeight = collider.halfHeight() ?? fields.halfHeight;
  }
  const border = fields.borderRadius === undefined ? 0 : collider.roundRadius();
  hasChanged ||= radius !== size.radius || halfHeight !== size.halfHeight || border !== size.borderRadius;
  size.radius = radius;
  size.halfHeight = halfHeight;
  size.borderRadius = border;
  return hasChanged;
}

/** Whether `shape` is a grid whose cells have all been dug away. */
export const isEmpty = (shape: Shape): boolean => kindOf(shape) === "voxels" && (shape as Fields).data.length === 0;

function cellsOf({ data, voxelSize }: Fields): Int32Array {
  if (data instanceof Int32Array) return data;
  const sizes = AXES.map((axis) => Math.fround(voxelSize[axis]));
  return Int32Array.from(data, (place, index) => Math.floor(Math.fround(place / (sizes[index % sizes.length] ?? 1))));
}

/**
 * Sends `shape` ahead of the call that takes it. If it is that of a collider, its size and arrays are read from
 * that, since the game may have reused the arrays that it gave.
 */
export function sendShape(world: number, shape: Shape, source?: { collider: Collider; size: Size }): void {
  if (typeof (shape as Partial<Shape> | null)?.type !== "number")
    throw wrongType("shape", shape, "a shape of rapier.js");
  const [kind, fields] = [kindOf(shape), shape as Fields];
  const [size, collider] = [source?.size ?? fields, source?.collider];
  const border = fields.borderRadius === undefined ? null : size.borderRadius;
  const points = () => args().list(collider?.vertices() ?? fields.vertices, AXES.length);
  const indices = () => (collider ? collider.indices() : fields.indices) ?? [];
  const write = () => {
    switch (kind) {
      case "ball":
        return args().number(size.radius);
      case "cuboid":
        return args().vector(size.halfExtents).optionalNumber(border);
      case "capsule":
      case "cylinder":
      case "cone":
        return args().number(size.halfHeight).number(size.radius).optionalNumber(border);
      case "segment":
        return args().vector(fields.a).vector(fields.b);
      case "triangle":
        return args().vector(fields.a).vector(fields.b).vector(fields.c).optionalNumber(border);
      case "halfspace":
        return args().vector(fields.normal);
      case "hull":
        return points().optionalNumber(border);
      case "polyline":
      case "trimesh":
        return points()
          .list(indices(), kind === "polyline" ? 2 : 3)
          .number(fields.flags ?? 0);
      case "heightfield":
        return args()
          .list(collider?.heightfieldHeights() ?? fields.heights)
          .vector(fields.scale)
          .numbers([(fields.nrows ?? 0) + 1, fields.flags ?? 0]);
      case "voxels":
        return args().vector(fields.voxelSize).list(cellsOf(fields), AXES.length);
      case "compound":
        return sendParts(world, fields);
      default:
        throw new SlideError(
          "UnsupportedShape",
          `shape type ${shape.type} is unknown; is this Rapier of the other dimension?`,
        );
    }
  };
  write().call(`shape_${kind}`, world);
}

function sendParts(world: number, { shapes, positions, rotations }: Fields) {
  for (const part of shapes) sendShape(world, part);
  const input = args().number(shapes.length);
  positions.forEach((position, index) => input.vector(position).rotation(rotations[index] as Rotation));
  return input;
}
