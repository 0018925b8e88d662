// Sending and reading settings, whose names and types the wasm module lists.

import { checkNumber, checkVector, SlideError, wrongType } from "./errors.js";
import { AXES } from "./space.js";
import { args, camelCase, type Output } from "./wasm.js";

interface Field {
  name: string;
  /** As in `wasm/src/settings.rs`, less any `?`. */
  kind: string;
  isOptional: boolean;
}

const MOST = { count: 0xffff_ffff, groups: 0xffff };

function numbersOf({ name, kind }: Field, value: unknown): number[] {
  switch (kind) {
    case "number":
      return [checkNumber(name, value)];
    case "vector":
      return AXES.map((axis) => checkVector(name, value)[axis]);
    case "boolean":
      if (typeof value !== "boolean") throw wrongType(name, value, "true or false");
      return [Number(value)];
    case "count":
    case "groups": {
      const number = checkNumber(name, value);
      if (Number.isInteger(number) && number >= 0 && number <= MOST[kind]) return [number];
      throw wrongType(name, value, `a whole number from 0 to ${MOST[kind]}`);
    }
    default: {
      const choices: unknown[] = kind.split("|");
      if (!choices.includes(value)) throw wrongType(name, value, `one of ${choices.join(", ")}`);
      return [choices.indexOf(value)];
    }
  }
}

function readValue(from: Output, kind: string): unknown {
  if (kind.includes("|")) return from.choice(kind.split("|"));
  return kind === "vector" ? Object.freeze(from.vector()) : kind === "boolean" ? from.flag() : from.number();
}

export class Fields<T extends object> {
  #fields: Field[] | undefined;

  constructor(readonly lister: string) {}

  get #all(): Field[] {
    return (this.#fields ??= args()
      .call(this.lister, 0)
      .list((from) => {
        const [name, kind] = [camelCase(from.text()), from.text()];
        return { name, kind: kind.replace("?", ""), isOptional: kind.endsWith("?") };
      }));
  }

  /** The numbers for those of the fields that `given` has. */
  encode(given: Partial<T>): number[] {
    if (typeof given !== "object" || (given as unknown) === null) throw wrongType("settings", given, "an object");
    const stranger = Object.keys(given).find((name) => !this.#all.some((field) => field.name === name));
    if (stranger !== undefined) throw new SlideError("UnknownSetting", `there is no setting called \`${stranger}\``);
    return this.#all.flatMap((field) => {
      const value = (given as Record<string, unknown>)[field.name];
      if (value === undefined) return [0];
      const numbers = !field.isOptional
        ? numbersOf(field, value)
        : value === null
          ? [0]
          : [1, ...numbersOf(field, value)];
      return [1, numbers.length, ...numbers];
    });
  }

  /** Makes a call that returns all the fields. */
  fetch(call: () => Output): Readonly<T> {
    const [fields, from] = [this.#all, call()];
    const entries = fields.map(({ name, kind, isOptional }) => [
      name,
      isOptional && !from.flag() ? null : readValue(from, kind),
    ]);
    return Object.freeze(Object.fromEntries(entries) as T);
  }
}
