import { messageOf } from "./errors.ts";
import type { Host } from "./host.ts";

/** What a value would become in JSON, if that is something else. */
function distortion(part: unknown): string | undefined {
  if (typeof part === "number" && !Number.isFinite(part)) return `${part} would become null`;
  if (part instanceof Error) return "an Error would lose its message";
  if (part instanceof Promise) return "a Promise would lose its value, so await it";
  if (part instanceof Date) return "a Date would become a string";
  if (ArrayBuffer.isView(part)) return "a Buffer would become a plain object";
  return undefined;
}

/** A function's result as JSON. One that `check` will judge must come through unchanged, or it could pass unseen. */
export function asJson(value: unknown, name: string, host: Host, judged = false): unknown {
  try {
    const text = JSON.stringify(value, function (this: Record<string, unknown>, key, part: unknown) {
      if (part instanceof Map || part instanceof Set)
        throw new TypeError("a Map or Set would lose its contents");
      // `part` has been through its `toJSON` already.
      const distorted = judged && distortion(this[key]);
      if (distorted) throw new TypeError(distorted);
      return part;
    });
    return text === undefined ? undefined : JSON.parse(text);
  } catch (error) {
    host.refuse(`"${name}" must return a JSON value: ${messageOf(error)}.`);
    return undefined;
  }
}
