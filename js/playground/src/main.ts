import { Vector3 } from "three";
import { listen, readControls } from "./input.js";
import { DT, type Level } from "./level.js";
import { platformer, yard } from "./levels.js";
import { Overlay } from "./overlay.js";
import { ownLevel } from "./own-level.js";
import { element, say, showProgress } from "./page.js";
import { openPanel } from "./panel.js";
import { Player, tuning } from "./player.js";
import { View } from "./view.js";

/** After a longer pause, in seconds, the game goes on where it was. */
const LONGEST_FRAME = 0.25;
const UP = new Vector3(0, 1, 0);

const [view, overlay] = [new View(), new Overlay()];
let level = await yard();
let player = new Player(level, level.start);
let [clock, unplayed] = [0, 0];

function respawn(at: Vector3): void {
  player.free();
  player = new Player(level, at);
}

function show(next: Level, button: string): void {
  if (next !== level) {
    player.free();
    level.free();
    [level, player, view.yaw] = [next, new Player(next, next.start), 0];
  }
  view.scene.add(level.objects, overlay);
  for (const id of ["level-3d", "level-2d", "open"]) element(id).ariaPressed = String(id === button);
  say("");
}

async function open(name: string, button: string, make: () => Promise<Level>): Promise<void> {
  say(`Loading ${name}…`);
  showProgress("busy");
  element(button).blur();
  try {
    show(await make(), button);
    if (button === "open") say(`You are in ${name}.`);
  } catch (error) {
    say(`Could not load ${name}: ${error instanceof Error ? error.message : String(error)}`);
  }
  showProgress(null);
}

function openFiles(list: FileList | null | undefined): void {
  const files = [...(list ?? [])];
  const main = files.find((file) => /\.(obj|gltf|glb)$/i.test(file.name)) ?? files[0];
  if (main) void open(main.name, "open", () => ownLevel(main, files));
}

function tick(): void {
  const controls = readControls();
  const { x, y } = controls.move;
  const wish = level.physics.is3d ? new Vector3(x, 0, -y).applyAxisAngle(UP, view.yaw) : new Vector3(x, y, 0);
  level.tick(() => player.move(wish, controls));
  if (player.position.y < level.bottom) respawn(level.start);
}

function frame(milliseconds: number): void {
  const seconds = Math.min((milliseconds - clock) / 1000, LONGEST_FRAME);
  clock = milliseconds;
  for (unplayed += seconds; unplayed >= DT; unplayed -= DT) tick();
  level.draw(unplayed / DT);
  player.draw(unplayed / DT);
  overlay.visible = tuning.overlay;
  if (overlay.visible) overlay.show(player);
  view.draw(level, player.mesh.position, seconds);
  const place = [...player.position].slice(0, level.physics.is3d ? 3 : 2).map((metres) => metres.toFixed(2));
  element("status").textContent = `${tuning.controller}: ${player.activity} at ${place.join(", ")}`;
  requestAnimationFrame(frame);
}

const chooser = element<HTMLInputElement>("file");
element("level-3d").onclick = () => open("the 3D level", "level-3d", yard);
element("level-2d").onclick = () => open("the platformer", "level-2d", platformer);
element("open").onclick = () => chooser.click();
chooser.onchange = () => {
  openFiles(chooser.files);
  chooser.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFiles(event.dataTransfer?.files);
});
listen(() => respawn(level.start));
openPanel(
  () => respawn(player.position),
  () => player.tune(),
);
show(level, "level-3d");
requestAnimationFrame(frame);
