// Lines for a move's casts, its contacts and its floor.

import type { Vector } from "rapier-slide-3d";
import { BufferGeometry, Color, Float32BufferAttribute, LineBasicMaterial, LineSegments } from "three";
import { toThree } from "./level.js";
import type { Player } from "./player.js";

const COLORS = { cast: new Color(0x1447ff), contact: new Color(0xff1493), floor: new Color(0x00b050) };
/** A cast is a few centimetres long, so it is drawn this many times longer. */
const CAST_SCALE = 10;

export class Overlay extends LineSegments {
  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }));
    this.frustumCulled = false;
  }

  show({ character, controller }: Player): void {
    const [points, colors] = [[] as number[], [] as number[]];
    const line = (kind: keyof typeof COLORS, from: Vector, along: Vector, scale: number) => {
      points.push(...toThree(from), ...toThree(from).addScaledVector(toThree(along), scale));
      colors.push(...COLORS[kind], ...COLORS[kind]);
    };
    for (const event of character?.trace ?? []) {
      if (event.type === "cast") line("cast", event.from, toThree(event.to).sub(toThree(event.from)), CAST_SCALE);
      else line("contact", event.surface.point, event.surface.normal, 0.5);
    }
    const [point, normal] = [character?.floorPoint, character?.floorNormal];
    if (point && normal) line("floor", point, normal, 2.4);
    for (let index = 0; index < (controller?.numComputedCollisions() ?? 0); index++) {
      const hit = controller?.computedCollision(index);
      if (hit) line("contact", hit.witness1, hit.normal1, 0.5);
    }
    this.geometry.dispose();
    this.geometry.setAttribute("position", new Float32BufferAttribute(points, 3));
    this.geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  }
}
