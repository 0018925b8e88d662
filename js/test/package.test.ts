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

const PRINTED = {
  "3d": { "README.md": "true 4.00\n", "guide.md": "1.62\n" },
  "2d": { "README.md": "true 200\n" },
};

for (const [dimension, pages] of Object.entries(PRINTED)) {
  test(`rapier-slide-${dimension} installs elsewhere, and its first examples run and have types`, (context) => {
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
    for (const [page, printed] of Object.entries(pages)) {
      const example = /```js\n(.*?)```/s.exec(installed(page))?.[1] ?? "";
      for (const file of ["game.js", `${page}.ts`]) writeFileSync(join(folder, file), example);
      assert.equal(run(process.execPath, "game.js"), printed);
    }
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
    const sources = Object.keys(pages).map((page) => `${page}.ts`);
    run(process.execPath, here("../node_modules/typescript/bin/tsc"), ...strict, ...sources);
    assert.ok(gzipSync(installed("dist/index.js")).length <= 600_000);
  });
}
