import { AXES, isOrdinary, type Rotation, upright, type Vector } from "./space.js";

/** Why a call was refused. A refused call changes neither the character nor the world. */
export class SlideError extends Error {
  override readonly name = "SlideError";

  constructor(
    /** The kind of fault, such as `"NotFinite"`, `"BodyRemoved"` or `"Freed"`. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const show = (value: unknown): string =>
  typeof value === "object" && value !== null ? "an object" : typeof value === "string" ? `"${value}"` : String(value);

/** @internal */
export function wrongType(name: string, value: unknown, expected: string): SlideError {
  return new SlideError("WrongType", `\`${name}\` is ${show(value)}, but must be ${expected}`);
}

/** @internal */
export function checkNumber(name: string, value: unknown): number {
  if (typeof value !== "number") throw wrongType(name, value, "a number");
  if (Number.isFinite(Math.fround(value))) return value;
  throw new SlideError("NotFinite", `\`${name}\` is ${show(value)}, but must be a finite number below 3e38`);
}

/** @internal */
export function checkLength(name: string, value: unknown): number {
  const length = checkNumber(name, value);
  if (length >= 0) return length;
  throw new SlideError("Negative", `\`${name}\` is ${show(value)}, but must be zero or more`);
}

function checkParts(name: string, value: unknown, parts: readonly string[]): void {
  if (typeof value !== "object" || value === null) throw wrongType(name, value, `{ ${parts.join(", ")} }`);
  for (const part of parts) {
    const number = (value as Record<string, unknown>)[part];
    if (typeof number !== "number" || !Number.isFinite(Math.fround(number))) checkNumber(`${name}.${part}`, number);
  }
}

/** @internal */
export function checkVector(name: string, value: unknown): Vector {
  if (!isOrdinary(value as Vector)) checkParts(name, value, AXES);
  return value as Vector;
}

/** @internal */
export function checkRotation(name: string, value: unknown): Rotation {
  if (typeof upright() === "number") checkNumber(name, value);
  else checkParts(name, value, Object.keys(upright()));
  return value as Rotation;
}
