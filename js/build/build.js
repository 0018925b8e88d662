// Builds both packages: the wasm, one ES module that holds it, and the types.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { TARGET, wasmToolchain } from "./toolchain.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const env = { ...wasmToolchain(join(root, ".tools")), RUSTFLAGS: "-C target-feature=+simd128" };
const targets = resolve(process.env.CARGO_TARGET_DIR ?? join(root, "..", "target"));

async function run(command, args) {
  const [status] = await once(spawn(command, args, { cwd: root, env, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed`);
}

async function buildWasm(dimension) {
  // A folder for each, so that the two are built side by side.
  const folder = join(targets, `wasm-${dimension}d`);
  const options = ["--profile", "wasm", "--locked", "--target", TARGET, "--target-dir", folder];
  await run("cargo", ["build", "--package", `slide-wasm-${dimension}d`, ...options]);
  return readFileSync(join(folder, TARGET, "wasm", `slide_wasm_${dimension}d.wasm`));
}

/** Supplies the two modules that differ between the packages. Packed with xz, the wasm is a quarter smaller than a server's gzip makes it. */
function supply(dimension, wasm) {
  const contents = `export const binary = "${execFileSync("xz", ["-6e", "--check=crc32"], { input: wasm, maxBuffer: Infinity }).toString("base64")}";`;
  const setup = (esbuild) => {
    esbuild.onResolve({ filter: /^\.\/space\.js$/ }, () => ({ path: join(root, "src", `${dimension}d`, "space.ts") }));
    esbuild.onResolve({ filter: /^\.\/binary\.js$/ }, () => ({ path: "binary", namespace: "wasm" }));
    esbuild.onLoad({ filter: /.*/, namespace: "wasm" }, () => ({ contents }));
  };
  return { name: "dimension", setup };
}

async function buildTypes(dimension, dist) {
  const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  await run(process.execPath, [tsc, "--project", `src/tsconfig.${dimension}d.json`]);
  renameSync(join(dist, `${dimension}d`, "space.d.ts"), join(dist, "space.d.ts"));
  rmSync(join(dist, `${dimension}d`), { recursive: true });
}

async function buildPackage(dimension) {
  const folder = join(root, "packages", `${dimension}d`);
  const [dist, wasm] = [join(folder, "dist"), await buildWasm(dimension)];
  const entries = dimension === 3 ? ["src/index.ts", "src/react.ts"] : ["src/index.ts"];
  rmSync(dist, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: entries,
    outdir: dist,
    bundle: true,
    format: "esm",
    target: "es2022",
    external: ["./index.js", "react", "@react-three/rapier"],
    plugins: [supply(dimension, wasm)],
  });
  await buildTypes(dimension, dist);
  for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(root, "..", file), join(folder, file));
  cpSync(join(root, "../docs/javascript.md"), join(folder, "guide.md"));
  const module = join(dist, "index.js");
  const [size, gzipped] = [statSync(module).size, gzipSync(readFileSync(module)).length].map((bytes) =>
    Math.round(bytes / 1000),
  );
  process.stdout.write(`rapier-slide-${dimension}d: ${size} kB, ${gzipped} kB gzipped\n`);
}

await Promise.all([2, 3].map(buildPackage));
