// The entry point `rapier-slide-3d/react`, for @react-three/rapier.

import { type RapierCollider, type RapierRigidBody, useBeforePhysicsStep, useRapier } from "@react-three/rapier";
import { type RefObject, useEffect, useRef } from "react";
import { CharacterBody, type CharacterOptions, init } from "./index.js";

/** A character in a world of @react-three/rapier. */
export type Character = CharacterBody<RapierCollider>;

/** What `useCharacter` takes. */
export interface HookOptions extends CharacterOptions {
  /** Whether the character waits where it is until there is something under it to land on. Default `true`. */
  waitsForLevel?: boolean;
}

type World = Parameters<Parameters<typeof useBeforePhysicsStep>[0]>[0];
type Rapier = ReturnType<typeof useRapier>["rapier"];

let isLoaded = false;

/** Whether a solid lies straight under the character. */
function hasLevelBelow(
  { settings, position, rigidBody }: Character,
  world: World,
  { Ray, QueryFilterFlags }: Rapier,
): boolean {
  const { upDirection: up, motionMode } = settings;
  const ray = new Ray(position, { x: -up.x, y: -up.y, z: -up.z });
  const isLevel = (collider: RapierCollider) => collider.parent() !== rigidBody;
  const hit = world.castRay(
    ray,
    Infinity,
    true,
    QueryFilterFlags.EXCLUDE_SENSORS,
    undefined,
    undefined,
    undefined,
    isLevel,
  );
  return motionMode === "floating" || hit !== null;
}

/**
 * Makes a character of a kinematic `<RigidBody>`. Before each physics step it calls `steer`, which sets `velocity` or drives a
 * `Locomotion`, and then moves the character. `dt` is in seconds. The ref that it returns is `null` until the character exists.
 */
export function useCharacter(
  rigidBody: RefObject<RapierRigidBody | null>,
  steer: (character: Character, dt: number) => void,
  options: HookOptions = {},
): RefObject<Character | null> {
  const { waitsForLevel = true, sensorEvents, countsAsCharacter, ...settings } = options;
  const { rapier } = useRapier();
  const character = useRef<Character | null>(null);
  const known = useRef({ settings: "", hasLevel: false });

  useEffect(() => {
    void init().then(() => (isLoaded = true));
    return () => {
      character.current?.free();
      character.current = null;
    };
  }, []);

  useBeforePhysicsStep((world) => {
    const body = rigidBody.current;
    const hasBody = body !== null && world.getRigidBody(body.handle) === body && body.numColliders() > 0;
    if (!hasBody || character.current?.rigidBody !== body) {
      character.current?.free();
      character.current = null;
    }
    // Automatic colliders come several steps after their bodies.
    if (!isLoaded || !hasBody || !body.isEnabled()) return;
    const wanted = JSON.stringify(settings);
    if (!character.current) {
      character.current = new CharacterBody(world, body, { sensorEvents, countsAsCharacter, ...settings });
      known.current = { settings: wanted, hasLevel: false };
    } else if (wanted !== known.current.settings) {
      character.current.setSettings(settings);
      known.current.settings = wanted;
    }
    known.current.hasLevel ||= !waitsForLevel || hasLevelBelow(character.current, world, rapier);
    if (!known.current.hasLevel) return;
    steer(character.current, world.timestep);
    character.current.moveAndSlide(world.timestep);
  });

  return character;
}
