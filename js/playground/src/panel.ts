// Live settings.

import GUI from "lil-gui";
import { say } from "./page.js";
import { CONTROLLERS, tuning } from "./player.js";

const literal = (settings: object) =>
  `{ ${Object.entries(settings)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ")} }`;

function code(): string {
  const { controller, body, moves } = tuning;
  if (controller === "CharacterBody") {
    return `const player = new CharacterBody(world, rigidBody, ${literal(body)});\nconst gait = new Locomotion(${literal(moves)});\n`;
  }
  const made =
    controller === "drop-in"
      ? "new KinematicCharacterController(world, 0.02)"
      : "world.createCharacterController(0.02)";
  return `const controller = ${made};
controller.enableAutostep(${body.stepHeight}, 0.1, true);
controller.enableSnapToGround(${body.floorSnapLength});
controller.setMaxSlopeClimbAngle(${body.floorMaxAngle});
controller.setMinSlopeSlideAngle(${body.floorMaxAngle});
controller.setApplyImpulsesToDynamicBodies(${body.pushBodies});
controller.setCharacterMass(80);
`;
}

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(code());
    say("The settings are on your clipboard, as code.");
  } catch {
    say(`The browser keeps its clipboard closed. Copy this: ${code()}`);
  }
}

export function openPanel(respawn: () => void, tune: () => void): void {
  const panel = new GUI({ title: "Settings" });
  panel.add(tuning, "controller", [...CONTROLLERS]).onChange(respawn);
  panel.add(tuning, "overlay").name("show casts, contacts, floor");
  const [body, moves] = [panel.addFolder("Body"), panel.addFolder("Moves")];
  body.add(tuning.body, "stepHeight", 0, 1, 0.05);
  body.add(tuning.body, "floorMaxAngle", 0, 1.5, 0.01);
  body.add(tuning.body, "floorSnapLength", 0, 1, 0.05);
  body.add(tuning.body, "pushBodies");
  moves.add(tuning.moves, "topSpeed", 1, 20, 0.5);
  moves.add(tuning.moves, "jumpHeight", 0, 5, 0.1);
  moves.add(tuning.moves, "airJumps", 0, 3, 1);
  moves.add(tuning.moves, "airAcceleration", 0, 60, 1);
  moves.add(tuning.moves, "dashSpeed", 5, 40, 1);
  moves.add(tuning.moves, "wallSlideSpeed", 0, 10, 0.5);
  moves.add(tuning.moves, "wallJumpSpeed", 0, 12, 0.5);
  panel.add({ copy }, "copy").name("Copy as code");
  panel.onChange(tune);
  // The keys go back to the game.
  panel.onFinishChange(() => (document.activeElement as HTMLElement | null)?.blur());
  if (innerWidth < 700) panel.close();
}
