// One interface over Rapier and rapier-slide in both dimensions. A 2D world ignores every z.

import * as slide3 from "rapier-slide-3d";
import rapier3, { type ColliderDesc } from "rapier3d-newest";
import type { Vector3Like } from "three";

export type Rapier = typeof rapier3;

export interface Physics {
  R: Rapier;
  slide: typeof slide3;
  is3d: boolean;
  /** A box of this full `size`, turned by `tilt` radians about z. */
  box(size: Vector3Like, tilt: number): ColliderDesc;
}

export async function physics3d(): Promise<Physics> {
  await Promise.all([rapier3.init(), slide3.init()]);
  const box = ({ x, y, z }: Vector3Like, tilt: number) =>
    rapier3.ColliderDesc.cuboid(x / 2, y / 2, z / 2).setRotation({
      x: 0,
      y: 0,
      z: Math.sin(tilt / 2),
      w: Math.cos(tilt / 2),
    });
  return { R: rapier3, slide: slide3, is3d: true, box };
}

export async function physics2d(): Promise<Physics> {
  const [{ default: rapier2 }, slide2] = await Promise.all([import("rapier2d-newest"), import("rapier-slide-2d")]);
  await Promise.all([rapier2.init(), slide2.init()]);
  const box = ({ x, y }: Vector3Like, tilt: number) => rapier2.ColliderDesc.cuboid(x / 2, y / 2).setRotation(tilt);
  // The two have the same names, so the rest of the playground is typed as 3D.
  return { R: rapier2, slide: slide2, is3d: false, box } as unknown as Physics;
}
