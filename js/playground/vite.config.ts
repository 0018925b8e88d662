import { defineConfig } from "vite";

// Relative links let the built files be served from any folder. Most of their size is Rapier's wasm and ours.
export default defineConfig({ base: "./", build: { target: "es2022", chunkSizeWarningLimit: 6500 } });
