import Denque from "denque";
import type { Value } from "../trace/event.ts";
import { compareBytes } from "./bytes.ts";
import { float, formatDouble, isInteger } from "./numbers.ts";
import { SortedSet } from "./sorted-set.ts";
import { newStream, type Stream, streamFromValue, streamToValue } from "./stream.ts";

/** What a key of each type holds. */
export interface Contents {
  string: string;
  hash: Map<string, string>;
  list: Denque<string>;
  set: Set<string>;
  zset: SortedSet;
  stream: Stream;
}

export type Stored = {
  [T in keyof Contents]: { readonly type: T; readonly data: Contents[T] };
}[keyof Contents];

/** Redis promises no order for a set. The model sorts it, by number if it holds only integers, as Redis does. */
export function inSetOrder(members: Iterable<string>): string[] {
  const all = [...members];
  return all.sort(all.every(isInteger) ? (a, b) => Number(BigInt(a) - BigInt(b)) : compareBytes);
}

export function toValue({ type, data }: Stored): Value {
  switch (type) {
    case "string":
      return { type, value: data };
    case "hash":
      return { type, value: [...data] };
    case "list":
      return { type, value: data.toArray() };
    case "set":
      return { type, value: inSetOrder(data) };
    case "zset":
      return { type, value: data.ranked.map(([member, score]) => [member, formatDouble(score)]) };
    case "stream":
      return { type, value: streamToValue(data) };
  }
}

/** `rename` is applied to every field, member and value. */
export function fromValue({ type, value }: Value, rename = (text: string) => text): Stored {
  switch (type) {
    case "string":
      return { type, data: rename(value) };
    case "hash":
      return { type, data: new Map(value.map(([field, text]) => [rename(field), rename(text)])) };
    case "list":
      return { type, data: new Denque(value.map((item) => rename(item))) };
    case "set":
      return { type, data: new Set(value.map((member) => rename(member))) };
    case "zset":
      return { type, data: new SortedSet(value.map(([member, score]) => [rename(member), float(score)])) };
    case "stream":
      return { type, data: streamFromValue(value, rename) };
  }
}

export function emptyOf(type: Exclude<keyof Contents, "string">): Stored {
  return type === "stream" ? { type, data: newStream() } : fromValue({ type, value: [] });
}

/** Whether Redis would delete the key. It keeps an empty string and an empty stream. */
export function isEmpty({ type, data }: Stored): boolean {
  return type !== "string" && type !== "stream" && (type === "list" ? data.length : data.size) === 0;
}
