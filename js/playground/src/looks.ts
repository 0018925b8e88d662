// Materials, with a chequer of one-metre squares that shows speed and size.

import { type BoxGeometry, DataTexture, LinearMipmapLinearFilter, MeshStandardMaterial, RepeatWrapping } from "three";

const SIDE = 64;

const shades = Uint8Array.from({ length: 4 * SIDE * SIDE }, (_, byte) => {
  const [column, row] = [(byte >> 2) % SIDE, Math.floor(byte / 4 / SIDE)];
  return byte % 4 === 3 || column < SIDE / 2 === row < SIDE / 2 ? 255 : 218;
});
const map = Object.assign(new DataTexture(shades, SIDE, SIDE), {
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  minFilter: LinearMipmapLinearFilter,
  generateMipmaps: true,
  anisotropy: 4,
  needsUpdate: true,
});

const chequered = (color: number) => new MeshStandardMaterial({ color, map, roughness: 0.9 });
const plain = (color: number) => new MeshStandardMaterial({ color, roughness: 0.55 });

export const materials = {
  grass: chequered(0x86b86b),
  stone: chequered(0xd8d2c4),
  slope: chequered(0x7fa6d9),
  steep: chequered(0xd9736a),
  ice: chequered(0xc9f1ff),
  mover: chequered(0xf2c14e),
  train: plain(0xb8433a),
  crate: plain(0xb9814a),
  metal: plain(0x3b4658),
  leaves: plain(0x3f8a55),
  player: plain(0xff7a2e),
  water: new MeshStandardMaterial({ color: 0x2f9be0, roughness: 0.2, transparent: true, opacity: 0.6 }),
};

/** Has the chequer keep its size on each face of `box`. */
export function tile(box: BoxGeometry): BoxGeometry {
  const [position, normal, uv] = [box.getAttribute("position"), box.getAttribute("normal"), box.getAttribute("uv")];
  for (let corner = 0; corner < uv.count; corner++) {
    const across = normal.getX(corner) ? position.getZ(corner) : position.getX(corner);
    const along = normal.getY(corner) ? position.getZ(corner) : position.getY(corner);
    uv.setXY(corner, across / 2, along / 2);
  }
  return box;
}
