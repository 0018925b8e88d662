/** The wasm module, packed with xz and in base64. The build supplies it. */
export declare const binary: string;
