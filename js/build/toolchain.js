// Finds a Rust toolchain that can build for wasm, and installs one if there is none.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

export const TARGET = "wasm32-unknown-unknown";
/** What conda-forge is asked for, where rustup cannot add the target. */
const RUST = "1.96";

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: "inherit" }).status === 0;

function hasTarget(env) {
  const found = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env, encoding: "utf8" });
  return found.status === 0 && existsSync(found.stdout.trim());
}

/** The environment to run `cargo` in. A toolchain of its own goes into the folder `tools`. */
export function wasmToolchain(tools) {
  const own = { ...process.env, PATH: join(tools, "bin") + delimiter + process.env.PATH };
  if (hasTarget(own)) return own;
  if (succeeds("rustup", "target", "add", TARGET) && hasTarget(own)) return own;
  const packages = [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`];
  if (succeeds("micromamba", "create", "--yes", "--quiet", "--prefix", tools, "--channel", "conda-forge", ...packages))
    return own;
  throw new Error(`The build needs Rust with the target ${TARGET}. Install rustup or micromamba, and try again.`);
}
