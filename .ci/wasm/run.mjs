// Prints each scene's digest, as `tests/determinism/main.rs` does, from the module that is named.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const { scene_count, digest } = instance.exports;
for (let scene = 0; scene < scene_count(); scene++) {
    console.log(`scene ${scene} ${BigInt.asUintN(64, digest(scene))}`);
}
