// How values cross between JavaScript and Rust. `wasm/src/wire.rs` is the other end.

import { XzReadableStream } from "xz-decompress";
import { binary } from "./binary.js";
import { SlideError } from "./errors.js";
import * as space from "./space.js";
import type { Rotation, Spin, Vector } from "./space.js";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(count: number): number;
  free_shadow(world: number): void;
}
type Functions = Record<string, ((world: number) => number) | undefined>;

const BYTES = Float64Array.BYTES_PER_ELEMENT;
/** The most numbers in one value: a quaternion. */
const LONGEST_VALUE = 4;

let wasm: (Exports & Functions) | undefined;
let loading: Promise<void> | undefined;
let memory = new Float64Array(0);

function loaded(): Exports & Functions {
  if (wasm) return wasm;
  throw new SlideError("NotInitialized", "rapier-slide is not loaded yet; call `await init()` first");
}

/** The view is detached whenever the memory grows. */
const numbers = (): Float64Array => (memory.length ? memory : (memory = new Float64Array(loaded().memory.buffer)));

/** @internal */
export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** @internal The result of a call. It holds until the next one. */
export class Output {
  at = 0;
  numbers: Float64Array = memory;

  number(): number {
    return this.numbers[this.at++] ?? NaN;
  }
  flag(): boolean {
    return this.number() !== 0;
  }
  vector(into = space.zero()): Vector {
    return space.takeVector(this, into);
  }
  rotation(): Rotation {
    return space.takeRotation(this);
  }
  spin(): Spin {
    return space.takeSpin(this);
  }
  option<T>(read: (from: this) => T): T | null {
    return this.flag() ? read(this) : null;
  }
  list<T>(read: (from: this) => T): T[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }
  choice<T>(choices: readonly T[]): T {
    return choices[this.number()] as T;
  }
  text(): string {
    return String.fromCodePoint(...this.list((from) => from.number()));
  }
}

const output = new Output();

/** @internal The arguments of a call. */
export class Input {
  #start = 0;
  #end = 0;
  #at = 0;
  #numbers: Float64Array = memory;

  /** Starts afresh. Nothing may call the module until {@link call}. */
  begin(): this {
    this.#numbers = numbers();
    this.#at = this.#start;
    return this;
  }

  /** Makes room for `count` more numbers. */
  #room(count: number): Float64Array {
    if (this.#at + count > this.#end) {
      const [used, size] = [this.#at - this.#start, Math.max(1024, 2 * (this.#at - this.#start) + count)];
      this.#start = (loaded().reserve(size) >>> 0) / BYTES;
      [this.#at, this.#end, this.#numbers] = [this.#start + used, this.#start + size, numbers()];
    }
    return this.#numbers;
  }

  number(value: number): this {
    this.#room(1)[this.#at++] = value;
    return this;
  }
  flag(value: boolean): this {
    return this.number(value ? 1 : 0);
  }
  vector(value: Vector): this {
    this.#at = space.putVector(this.#room(LONGEST_VALUE), this.#at, value);
    return this;
  }
  rotation(value: Rotation): this {
    this.#at = space.putRotation(this.#room(LONGEST_VALUE), this.#at, value);
    return this;
  }
  spin(value: Spin): this {
    this.#at = space.putSpin(this.#room(LONGEST_VALUE), this.#at, value);
    return this;
  }
  optionalNumber(value: number | null | undefined): this {
    return value == null ? this.flag(false) : this.flag(true).number(value);
  }
  optionalVector(value: Vector | null | undefined): this {
    return value == null ? this.flag(false) : this.flag(true).vector(value);
  }
  numbers(values: ArrayLike<number>): this {
    this.#room(values.length).set(values, this.#at);
    this.#at += values.length;
    return this;
  }
  /** A list whose items each have `size` numbers. */
  list(values: ArrayLike<number>, size = 1): this {
    const count = Math.floor(values.length / size);
    this.number(count).numbers(values);
    this.#at -= values.length - count * size;
    return this;
  }

  /** Calls the function `name` in the shadow `world`, and throws its fault if it has one. */
  call(name: string, world: number): Output {
    const call = loaded()[name];
    if (!call) throw new SlideError("Unsupported", `\`${camelCase(name)}\` does not exist in this dimension`);
    output.at = (call(world) >>> 0) / BYTES;
    output.numbers = numbers();
    if (output.flag()) return output;
    const code = output.text();
    throw new SlideError(code, output.text().replace(/`\w+`/g, camelCase));
  }
}

const input = new Input();
let isAskingGame = false;

/** @internal Begins the arguments of a call. */
export function args(): Input {
  if (isAskingGame)
    throw new SlideError("Reentered", "a filter must not call rapier-slide; it may only read the world");
  return input.begin();
}

/** @internal Runs a filter of the game's, in the midst of a call. */
export function askGame<T>(filter: (value: T) => boolean, value: T): boolean {
  isAskingGame = true;
  try {
    return filter(value);
  } finally {
    isAskingGame = false;
  }
}

/** @internal The hit filter of the character whose call this is. It must not throw. */
export const game: { hitBlocks: (hit: Output) => boolean } = { hitBlocks: () => true };

function hitBlocks(address: number): boolean {
  return game.hitBlocks(Object.assign(new Output(), { at: (address >>> 0) / BYTES, numbers: numbers() }));
}

/** @internal */
export const freeShadow = (world: number): void => loaded().free_shadow(world);

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
}

/** Loads the package's wasm. Await it once before anything else; further calls cost nothing. */
export function init(): Promise<void> {
  return (loading ??= (async () => {
    const packed = new Blob([fromBase64(binary)]);
    const bytes = await new Response(new XzReadableStream(packed.stream())).arrayBuffer();
    const { instance } = await WebAssembly.instantiate(bytes, { game: { hit_blocks: hitBlocks } });
    wasm = instance.exports as unknown as Exports & Functions;
  })());
}

/** How much memory the package's wasm has, in bytes. It grows to the most that was ever needed. */
export const memoryBytes = (): number => loaded().memory.buffer.byteLength;
