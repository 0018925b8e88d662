// The packed tarballs, as a user gets them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

for (const [dimension, printed] of [
  ["3d", "true 4.00\n"],
  ["2d", "true 200\n"],
]) {
  test(`rapier-slide-${dimension} installs elsewhere, and its README's example runs and has types`, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "rapier-slide-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    const tarball = run("npm", "pack", "--silent", here(`../packages/${dimension}`)).trim();
    run(
      "npm",
      "install",
      "--silent",
      "--prefer-offline",
      "--no-audit",
      `./${tarball}`,
      `@dimforge/rapier${dimension}-compat@0.21.0`,
    );

    const installed = (file: string) =>
      readFileSync(join(folder, "node_modules", `rapier-slide-${dimension}`, file), "utf8");
    const example = /```js\n(.*?)```/s.exec(installed("README.md"))?.[1] ?? "";
    for (const file of ["game.js", "game.ts"]) writeFileSync(join(folder, file), example);
    assert.equal(run(process.execPath, "game.js"), printed);
    const strict = [
      "--strict",
      "--noEmit",
      "--target",
      "esnext",
      "--module",
      "esnext",
      "--moduleResolution",
      "bundler",
    ];
    run(process.execPath, here("../node_modules/typescript/bin/tsc"), ...strict, "game.ts");
    assert.ok(gzipSync(installed("dist/index.js")).length <= 600_000);
  });
}
