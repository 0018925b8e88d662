// What a character tells of the things that it meets. All lengths are in world units.

import type { Collider } from "./rapier.js";
import type { Vector } from "./space.js";
import type { Output } from "./wasm.js";

/** Something that a move ran into. */
export interface SlideCollision<C = Collider> {
  /** What it was, or `null` if that has been removed since. */
  collider: C | null;
  /** Its triangle, segment, cell or part; 0 for a plain shape. */
  subshape: number;
  /** The nearest point of its surface. */
  point: Vector;
  /** The unit direction from there to the character. */
  normal: Vector;
  /** How far the character had come since the collision before. */
  travel: Vector;
  /** The motion that was blocked. */
  remainder: Vector;
}

/** Something that a character touches. */
export interface BodyContact<C = Collider> extends Omit<SlideCollision<C>, "travel" | "remainder"> {
  /** What it is to the character. */
  side: "floor" | "wall" | "ceiling";
  /** The distance between them: about a skin, or negative in overlap. */
  gap: number;
}

/** A body that ran into a character. */
export interface Impact<C = Collider> extends Pick<SlideCollision<C>, "collider" | "point" | "normal"> {
  /** How fast the two closed along `normal`, in world units per second. */
  speed: number;
  /** What would bring the character to a common speed with it, in mass times world units per second. */
  impulse: Vector;
}

/** A ladder that a character could take hold of. */
export interface Ladder<C = Collider> {
  /** The nearest collider of it. */
  collider: C | null;
  /** The horizontal unit direction from it to whoever climbs it, or zero if it has no wall. */
  facing: Vector;
  /** How far it goes on above the character's feet. */
  above: number;
  /** The same below the feet. */
  below: number;
  /** The way to the side that lines the character up with it. */
  offset: Vector;
  /** How far its back is from the character. */
  gap: number;
}

/** A ledge that a character could climb onto. */
export interface Ledge<C = Collider> {
  /** What it would stand on. */
  collider: C | null;
  /** Where that would bear it. */
  point: Vector;
  /** The horizontal unit normal of the wall under the ledge. */
  wallNormal: Vector;
  /** Where its origin would be. */
  position: Vector;
  /** How far it must go up before it can go across. */
  rise: number;
}

/** How deep a character is in water. */
export interface Submersion<C = Collider> {
  /** The water around its lowest wet part. */
  collider: C | null;
  /** How much of its height is in water, from 0 to 1. */
  fraction: number;
  /** How far the surface is above its lowest point, up to four times its height. */
  depth: number;
}

const PHASES = ["carry", "recover", "slide", "step", "snap"] as const;

/** One thing that a move did: a sweep of the shape, which stopped at `hit`, or a touch of a `surface`. */
export type TraceEvent<C = Collider> =
  | { type: "cast"; phase: (typeof PHASES)[number]; from: Vector; to: Vector; hit: SlideCollision<C> | null }
  | { type: "contact"; at: Vector; surface: SlideCollision<C>; gap: number };

/** @internal Reads reports, in the order of `wasm/src/reports.rs`. `find` gives the collider that a number names. */
export function readers<C>(find: (handle: number) => C | null) {
  const collider = (from: Output) => find(from.number());
  const collision = (from: Output): SlideCollision<C> => ({
    collider: collider(from),
    subshape: from.number(),
    point: from.vector(),
    normal: from.vector(),
    travel: from.vector(),
    remainder: from.vector(),
  });
  return {
    collider,
    collision,
    contact: (from: Output): BodyContact<C> => ({
      collider: collider(from),
      subshape: from.number(),
      side: from.choice(["floor", "wall", "ceiling"] as const),
      point: from.vector(),
      normal: from.vector(),
      gap: from.number(),
    }),
    impact: (from: Output): Impact<C> => ({
      collider: collider(from),
      point: from.vector(),
      normal: from.vector(),
      speed: from.number(),
      impulse: from.vector(),
    }),
    ladder: (from: Output): Ladder<C> => ({
      collider: collider(from),
      facing: from.vector(),
      above: from.number(),
      below: from.number(),
      offset: from.vector(),
      gap: from.number(),
    }),
    ledge: (from: Output): Ledge<C> => ({
      collider: collider(from),
      point: from.vector(),
      wallNormal: from.vector(),
      position: from.vector(),
      rise: from.number(),
    }),
    submersion: (from: Output): Submersion<C> => ({
      collider: collider(from),
      fraction: from.number(),
      depth: from.number(),
    }),
    event: (from: Output): TraceEvent<C> =>
      from.flag()
        ? {
            type: "cast",
            phase: from.choice(PHASES),
            from: from.vector(),
            to: from.vector(),
            hit: from.option(collision),
          }
        : { type: "contact", at: from.vector(), surface: collision(from), gap: from.number() },
  };
}
