import type { ReplyValue } from "lua-redis-wasm";
import { type Answer, Status } from "../answer.ts";
import { toText } from "../bytes.ts";
import { ErrorReply, UnsupportedCommandError } from "../errors.ts";

export function textOf(bytes: Uint8Array): string {
  const text = toText(bytes);
  if (text === undefined)
    throw new UnsupportedCommandError("binary data from a script", "strings must be UTF-8");
  return text;
}

export function toLua(answer: Answer): ReplyValue {
  if (typeof answer === "string") return Buffer.from(answer);
  if (answer === null || typeof answer !== "object") return answer;
  if (answer instanceof Status) return { ok: Buffer.from(answer.ok) };
  if (answer instanceof ErrorReply) return { err: Buffer.from(answer.error) };
  return answer.map(toLua);
}

const oneLine = (bytes: Uint8Array) => textOf(bytes).replace(/[\r\n]/g, " ");

export function fromLua(value: ReplyValue): Answer {
  if (typeof value === "boolean") return value ? 1 : null;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(fromLua);
  if (value instanceof Uint8Array) return textOf(value);
  if ("ok" in value) return new Status(oneLine(value.ok));
  if ("err" in value) return new ErrorReply(`${value.code ? `${value.code} ` : ""}${oneLine(value.err)}`);
  throw new UnsupportedCommandError("RESP3 values from a script");
}
