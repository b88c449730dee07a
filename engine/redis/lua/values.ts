import type { ReplyValue } from "lua-redis-wasm";
import { type Answer, Status } from "../answer.ts";
import { fromBytes, toBytes } from "../bytes.ts";
import { ErrorReply, UnsupportedCommandError } from "../errors.ts";

export const toBuffer = (text: string): Buffer => Buffer.from(toBytes(text));

export function toLua(answer: Answer): ReplyValue {
  if (typeof answer === "string") return toBuffer(answer);
  if (answer === null || typeof answer !== "object") return answer;
  if (answer instanceof Status) return { ok: toBuffer(answer.ok) };
  if (answer instanceof ErrorReply) return { err: toBuffer(answer.error) };
  return answer.map(toLua);
}

const oneLine = (bytes: Uint8Array) => fromBytes(bytes).replace(/[\r\n]/g, " ");

export function fromLua(value: ReplyValue): Answer {
  if (typeof value === "boolean") return value ? 1 : null;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(fromLua);
  if (value instanceof Uint8Array) return fromBytes(value);
  if ("ok" in value) return new Status(oneLine(value.ok));
  if ("err" in value) return new ErrorReply(`${value.code ? `${value.code} ` : ""}${oneLine(value.err)}`);
  throw new UnsupportedCommandError("RESP3 values from a script");
}
