import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { CapsuleCollider, CuboidCollider, Physics, type RapierRigidBody, RigidBody } from "@react-three/rapier";
import type TestRenderer from "@react-three/test-renderer";
import { init } from "rapier-slide-3d";
import { type Character, useCharacter } from "rapier-slide-3d/react";
import { createElement as h, StrictMode, Suspense, useRef } from "react";

const Renderer = (createRequire(import.meta.url)("@react-three/test-renderer") as { default: typeof TestRenderer })
  .default;
Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

let seen: Character | undefined;

function Player({ stepHeight }: { stepHeight: number }) {
  const body = useRef<RapierRigidBody>(null);
  const steer = (player: Character, dt: number) => {
    seen = player;
    player.velocity.y += player.gravity.y * dt;
  };
  useCharacter(body, steer, { stepHeight });
  return h(
    RigidBody,
    { ref: body, type: "kinematicPosition", position: [0, 2, 0], colliders: false },
    h(CapsuleCollider, { args: [0.5, 0.4] }),
  );
}

function game(hasLevel: boolean, stepHeight: number) {
  const floor = hasLevel && h(CuboidCollider, { key: "floor", args: [5, 0.5, 5], position: [0, -0.5, 0] });
  return h(
    StrictMode,
    null,
    h(Suspense, null, h(Physics, { children: [h(Player, { key: "player", stepHeight }), floor] })),
  );
}

test("the hook waits for a level that loads late, takes new settings, and frees its character", async () => {
  const renderer = await Renderer.create(game(false, 0.25));
  await init();
  // Until Rapier has loaded, the scene is empty.
  while (renderer.scene.children.length === 0)
    await Renderer.act(() => new Promise((resolve) => setTimeout(resolve, 20)));
  await renderer.advanceFrames(120, 1 / 60);
  await renderer.update(game(true, 0.25));
  await renderer.advanceFrames(60, 1 / 60);
  assert.ok(seen?.isOnFloor && Math.abs(seen.position.y - 0.92) < 1e-3, `it is at ${seen?.position.y}`);

  await renderer.update(game(true, 0.5));
  await renderer.advanceFrames(2, 1 / 60);
  assert.equal(seen.settings.stepHeight, 0.5);
  await renderer.unmount();
  assert.throws(() => seen?.position, { code: "Freed" });
});
