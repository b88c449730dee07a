/** Commands, replies and values as text, with each token named after the thread that made it. */
import { readable } from "../../redis/readable.ts";
import { type Command, isError, isList, type Reply } from "../../redis/reply.ts";
import type { Value } from "../event.ts";
import { isScript } from "./commands.ts";
import type { RunRecord } from "./record.ts";

export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
/** A lock's value that is at least this long is taken for a token, even if `token()` did not make it. */
const TOKEN_LENGTH = 16;
const LONGEST_TEXT = 120;
const LONGEST_LIST = 24;

export const threadName = (thread: number) => `T${thread + 1}`;

export const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

function tokenOwners({ trace, tenures }: RunRecord): Map<string, number> {
  const owners = new Map<string, number>();
  for (const { seq, thread, lock } of [...tenures.values()].flat()) {
    const event = trace.events[seq];
    const value = event?.kind === "command" && event.writes.find(({ key }) => key === lock)?.value;
    if (thread === undefined || !value || value.type !== "string") continue;
    if (value.value.length >= TOKEN_LENGTH && !owners.has(value.value)) owners.set(value.value, thread);
  }
  for (const event of trace.events) if (event.kind === "token") owners.set(event.token, event.thread);
  return owners;
}

function listed<T>(items: readonly T[], spell: (item: T) => string, separator = ", "): string {
  const rest = items.length > LONGEST_LIST ? ["…"] : [];
  return [...items.slice(0, LONGEST_LIST).map(spell), ...rest].join(separator);
}

export function spelling(record: RunRecord, tokenOf: (thread: string) => string) {
  const owners = tokenOwners(record);
  const named = (token: string) => {
    const owner = owners.get(token);
    return owner === undefined ? undefined : tokenOf(threadName(owner));
  };
  const withTokens = (raw: string) =>
    named(raw) ?? readable(raw).replace(UUID, (uuid) => named(uuid) ?? clip(uuid, 9));
  const text = (raw: string) => clip(withTokens(raw), LONGEST_TEXT).replace(/\s+/g, " ") || '""';

  const reply = (raw: Reply): string => {
    if (raw === null) return "nil";
    if (isError(raw)) return text(raw.error);
    if (isList(raw)) return `[${listed(raw, reply)}]`;
    return typeof raw === "object" ? raw.integer : text(String(raw));
  };

  /** A script's text and its count of keys are left out. */
  const command = (raw: Command) => listed(isScript(raw) ? raw.toSpliced(1, 2) : raw, text, " ");

  const value = ({ type, value }: Value): string => {
    if (type === "string") return text(value);
    if (type === "stream")
      return `[${listed(value.entries, ([id, fields]) => `${id} ${listed(fields, text, " ")}`)}]`;
    if (type === "list" || type === "set") return `[${listed(value, text)}]`;
    return `{${listed(value, (pair) => pair.map(text).join(": "))}}`;
  };
  return { withTokens, text, reply, command, value };
}
