import { OK, Status } from "../answer.ts";
import type { Call } from "../call.ts";
import { ErrorReply, NO_SUCH_KEY, SYNTAX, UnsupportedCommandError } from "../errors.ts";
import { globMatcher } from "../glob.ts";
import { fromValue, toValue } from "../stored.ts";
import { exactly, type Family, from } from "./definition.ts";

const remove = from(1, (call, ...keys) => keys.filter((key) => call.delete(key)).length);

const flush = from(0, (call, ...words) => {
  if (!/^(A?SYNC)?$/i.test(words.join(" "))) throw SYNTAX;
  for (const key of call.keys()) call.delete(key);
  return OK;
});

function rename(call: Call, source: string, target: string, replace: boolean): boolean {
  const entry = call.entry(source);
  if (!entry) throw NO_SUCH_KEY;
  if (source === target || (!replace && call.entry(target))) return false;
  call.put(target, call.db.edit(source), entry.deadline, entry.fieldDeadlines);
  return call.delete(source);
}

function copy(call: Call, source: string, target: string, ...words: string[]): number {
  if (words.some((word) => word.toUpperCase() === "DB"))
    throw new UnsupportedCommandError("COPY … DB", "it has only database 0");
  if (words.some((word) => word.toUpperCase() !== "REPLACE")) throw SYNTAX;
  if (source === target) throw new ErrorReply("ERR source and destination objects are the same");
  const entry = call.entry(source);
  if (!entry || (words.length === 0 && call.entry(target))) return 0;
  call.put(target, fromValue(toValue(entry.stored)), entry.deadline, entry.fieldDeadlines);
  return 1;
}

const exists = from(1, (call, ...names) => names.filter((key) => call.entry(key)).length);

export const keys: Family = {
  DEL: remove,
  UNLINK: remove,
  EXISTS: exists,
  TOUCH: exists,
  COPY: from(2, copy),
  TYPE: exactly(1, (call, key) => new Status(call.entry(key)?.stored.type ?? "none")),
  RENAME: exactly(2, (call, source, target) => {
    rename(call, source, target, true);
    return OK;
  }),
  RENAMENX: exactly(2, (call, source, target) => Number(rename(call, source, target, false))),
  KEYS: exactly(1, (call, glob) => call.keys().filter(globMatcher(glob))),
  DBSIZE: exactly(0, (call) => call.keys().length),
  FLUSHDB: flush,
  FLUSHALL: flush,
};
