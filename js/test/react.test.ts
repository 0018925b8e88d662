import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, createRoot, extend } from "@react-three/fiber";
import { CapsuleCollider, CuboidCollider, Physics, type RapierRigidBody, RigidBody } from "@react-three/rapier";
import { init } from "rapier-slide-3d";
import { type Character, useCharacter } from "rapier-slide-3d/react";
import { act, createElement as h, StrictMode, Suspense, useRef } from "react";
import { Group, Object3D } from "three";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

extend({ Group, Object3D });

let isMounted = false;
let seen: Character | undefined;

function Player({ stepHeight }: { stepHeight: number }) {
  const body = useRef<RapierRigidBody>(null);
  const steer = (player: Character, dt: number) => {
    seen = player;
    player.velocity.y += player.gravity.y * dt;
  };
  isMounted = true;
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
  const [root, nothing] = [createRoot({} as HTMLCanvasElement), () => undefined];
  const gl = { render: nothing, setSize: nothing, setPixelRatio: nothing };
  await root.configure({ gl, size: { width: 1, height: 1, top: 0, left: 0 }, frameloop: "never" });
  let frame = 0;
  const play = async (hasLevel: boolean, stepHeight: number, frames: number) => {
    await act(async () => root.render(game(hasLevel, stepHeight)));
    while (!isMounted) await act(() => new Promise((resolve) => setTimeout(resolve, 20)));
    await init();
    for (let left = frames; left > 0; left--) advance(++frame / 60);
  };

  await play(false, 0.25, 120);
  await play(true, 0.25, 60);
  assert.ok(seen?.isOnFloor && Math.abs(seen.position.y - 0.92) < 1e-3, `it is at ${seen?.position.y}`);
  await play(true, 0.5, 2);
  assert.equal(seen.settings.stepHeight, 0.5);
  await act(async () => root.render(null));
  assert.throws(() => seen?.position, { code: "Freed" });
});
