// Keyboard, gamepad and touch, as one set of controls.

import { Vector2 } from "three";
import { element } from "./page.js";

/** What the player asks for in one tick. */
export interface Controls {
  /** Right and forward, of length up to 1. */
  move: Vector2;
  jump: boolean;
  dash: boolean;
  crouch: boolean;
}

type Action = "jump" | "dash" | "crouch";

const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  jump: ["Space"],
  dash: ["ShiftLeft", "ShiftRight"],
  crouch: ["KeyC"],
};
const BUTTONS: Record<Action, number> = { jump: 0, crouch: 1, dash: 2 };
const DEAD_ZONE = 0.15;

const held = new Set<string>();
/** A press that is over before the next tick still counts for that. */
const pressed = new Set<string>();
const stick = new Vector2();

function press(name: string): void {
  held.add(name);
  pressed.add(name);
}

export function listen(restart: () => void): void {
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) return;
    if (event.code === "KeyR") restart();
    if (!Object.values(KEYS).flat().includes(event.code)) return;
    event.preventDefault();
    press(event.code);
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());

  for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
    const action = button.dataset.action ?? "";
    button.onpointerdown = () => press(action);
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => held.delete(action);
  }
  const [pad, knob] = [element("stick"), element("knob")];
  const tilt = (x: number, y: number) => {
    stick.set(x, y).clampLength(0, 1);
    knob.style.translate = `${stick.x * 75}% ${-stick.y * 75}%`;
  };
  pad.onpointerdown = pad.onpointermove = (event) => {
    if (!event.buttons) return;
    const radius = pad.clientWidth / 2;
    tilt(event.offsetX / radius - 1, 1 - event.offsetY / radius);
  };
  pad.onpointerup = pad.onpointercancel = () => tilt(0, 0);
}

const gamepad = () => navigator.getGamepads?.().find((pad) => pad?.connected);

/** The left stick of a gamepad is 0, and the right one 1. */
export function gamepadStick(index: number): Vector2 {
  const axes = gamepad()?.axes ?? [];
  const tilt = new Vector2(axes[2 * index] ?? 0, -(axes[2 * index + 1] ?? 0));
  return tilt.length() > DEAD_ZONE ? tilt : tilt.set(0, 0);
}

export function readControls(): Controls {
  const isDown = (name: keyof typeof KEYS) => [name, ...KEYS[name]].some((key) => held.has(key) || pressed.has(key));
  const does = (action: Action) => isDown(action) || !!gamepad()?.buttons[BUTTONS[action]]?.pressed;
  const keys = new Vector2(+isDown("right") - +isDown("left"), +isDown("up") - +isDown("down"));
  const move = keys.add(stick).add(gamepadStick(0)).clampLength(0, 1);
  const controls = { move, jump: does("jump"), dash: does("dash"), crouch: does("crouch") };
  pressed.clear();
  return controls;
}
