// Which pairs Rapier's step tests around a character.

import type { Mirror } from "./mirror.js";
import { BodyType, type Collider, Pairs, type RigidBody } from "./rapier.js";
import type { ColliderCopy } from "./records.js";

/**
 * Rapier pairs a kinematic body with a fixed or kinematic sensor only if one of them asks. The sensor does here: if the
 * character did, the step would work out its contacts with the whole level.
 */
export function askForSensorEvents(near: readonly ColliderCopy[], own: RigidBody): void {
  for (const { collider, parent, isSensor } of near) {
    if (!isSensor || parent?.body === own || parent?.type === BodyType.dynamic) continue;
    const wanted = !parent || parent.type === BodyType.fixed ? Pairs.kinematicFixed : Pairs.kinematicKinematic;
    const types = collider.activeCollisionTypes();
    if ((types & wanted) !== wanted) collider.setActiveCollisionTypes(types | wanted);
  }
}

/** How many characters need each collider to stay unpaired. */
const holders = new WeakMap<Collider, number>();

/** Keeps the step from having a character shove the dynamic bodies that it passes through. */
export class Passing {
  #unpaired: Collider[] = [];

  /** Has the colliders with these `handles` pair no kinematic body with a dynamic one, and the former ones do so again. */
  set(mirror: Mirror, handles: readonly number[]): void {
    if (handles.length + this.#unpaired.length === 0) return;
    const former = this.#unpaired;
    const isPaired = (collider: Collider) =>
      holders.has(collider) || collider.activeCollisionTypes() & Pairs.dynamicKinematic;
    this.#unpaired = handles.flatMap((handle) => mirror.collider(handle) ?? []).filter(isPaired);
    for (const collider of this.#unpaired) hold(collider, 1);
    for (const collider of former) if (mirror.hasCollider(collider)) hold(collider, -1);
  }
}

function hold(collider: Collider, change: number): void {
  const [count, types] = [(holders.get(collider) ?? 0) + change, collider.activeCollisionTypes()];
  const wanted = count > 0 ? types & ~Pairs.dynamicKinematic : types | Pairs.dynamicKinematic;
  if (wanted !== types) collider.setActiveCollisionTypes(wanted);
  if (count > 0) holders.set(collider, count);
  else holders.delete(collider);
}
