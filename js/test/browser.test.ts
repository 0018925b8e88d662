// The built playground, and the package on a plain page, in a headless Chromium.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const server = await preview({ root: here("../playground"), preview: { host: "127.0.0.1" }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({ viewport: { width: 720, height: 400 } });
const [address, errors] = [server.resolvedUrls?.local[0] ?? "", [] as string[]];
page.setDefaultTimeout(120_000);
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
page.on("pageerror", (error) => errors.push(error.message));
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.close()]));

const sees = (id: string, text: RegExp) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const give = (name: string, text: string) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function hold(key: string, until: RegExp): Promise<void> {
  await page.keyboard.down(key);
  await sees("status", until);
  await page.keyboard.up(key);
}

test("the player walks up the stairs, with each of our controllers", async () => {
  await page.goto(address);
  await page.getByRole("checkbox").first().check();
  await sees("status", /CharacterBody: idle at 0.00, 0.92/);
  await hold("w", /running at 0.00, 2.92/);
  await page.getByRole("combobox").selectOption("drop-in");
  await page.keyboard.press("r");
  await sees("status", /drop-in: grounded at 0.00, 0.92/);
  await hold("w", /grounded at 0.00, 2.92/);
  await page.getByRole("combobox").selectOption("Rapier's own");
  await sees("status", /Rapier's own: grounded/);
  await page.getByRole("combobox").selectOption("CharacterBody");
});

test("the platformer has stairs too", async () => {
  await page.click("#level-2d");
  await sees("status", /idle at 0.00, 0.92$/);
  await hold("d", /at [\d.]+, 2.42$/);
});

test("a gamepad and the touch controls steer too", async () => {
  const plug = (tilt: number) =>
    page.evaluate(`navigator.getGamepads = () => [{ connected: true, axes: [${tilt}, 0], buttons: [] }]`);
  await page.keyboard.press("r");
  await plug(-1);
  await sees("status", /at -6.58, 0.92$/);
  await plug(0);
  await page.addStyleTag({ content: "#touch { display: flex } footer { display: none }" });
  await page.hover("#stick", { position: { x: 110, y: 60 } });
  await page.mouse.down();
  await sees("status", /running at \d/);
  await page.mouse.up();
});

test("a file is walked on, or refused with its cause, and its name stays text", async () => {
  await give("<img src=x>.obj", "v -5 3 -5\nv -5 3 5\nv 5 3 5\nv 5 3 -5\nf 1 2 3 4 # floor\r\nl 1 3\n");
  await sees("message", /You are in <img src=x>.obj/);
  await sees("status", /idle at -?0.00, 3.92/);
  const slab = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nv -5 4 -5\nv -5 4 5\nv 5 4 5\nv 5 4 -5\n";
  await give("thick.obj", `\uFEFF${slab}f 4 3 2 1\nf 5 6 7 8\n`);
  await sees("status", /idle at -?0.00, 4.92/);
  await give("wound.obj", `${slab}f 4 3 2 1\n`);
  await sees("status", /idle at -?0.00, 0.92/);
  const corners = Buffer.from(Float32Array.of(-9, 0, -9, 0, 0, 9, 9, 0, -9).buffer);
  const gltf = (uri: string) =>
    JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0, translation: [0, 5, 0] }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-9, 0, -9], max: [9, 0, 9] }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri }],
    });
  await give("deck.gltf", gltf(`data:application/octet-stream;base64,${corners.toString("base64")}`));
  await sees("status", /idle at -?0.00, 5.92/);
  await give("half.gltf", gltf("half.bin"));
  await sees("message", /half.gltf: it needs half.bin/);
  await give("empty.obj", "");
  await sees("message", /empty.obj: it has no triangles/);
  await give("notes.txt", "hello");
  await sees("message", /notes.txt: only .glb, .gltf and .obj/);
});

test("a plain module script loads the package with no bundler", async () => {
  const body = `<link rel="icon" href="data:,"><p id="out"></p><script type="module">
    import { init, memoryBytes } from "./slide.js";
    await init();
    out.textContent = memoryBytes() > 0;</script>`;
  await page.route("**/plain.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.route("**/slide.js", (route) => route.fulfill({ path: here("../packages/3d/dist/index.js") }));
  await page.goto(`${address}plain.html`);
  await sees("out", /true/);
});
