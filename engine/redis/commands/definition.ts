import type { Answer } from "../answer.ts";
import type { Call } from "../call.ts";
import { wrongArity } from "../errors.ts";

export interface Definition {
  /** The least and the most arguments after the name. */
  readonly arity: readonly [number, number];
  /** Throws an ErrorReply for what Redis answers with an error. */
  readonly run: (call: Call, ...args: string[]) => Answer;
}

/** Commands by name. A subcommand is named in full, as in "SCRIPT LOAD". */
export type Family = Readonly<Record<string, Definition>>;

export const exactly = (count: number, run: Definition["run"]): Definition => ({
  arity: [count, count],
  run,
});

export const from = (count: number, run: Definition["run"]): Definition => ({
  arity: [count, Infinity],
  run,
});

export function pairsOf(name: string, args: readonly string[]): [string, string][] {
  if (args.length % 2) throw wrongArity(name);
  return Array.from({ length: args.length / 2 }, (_, i) => [
    args[2 * i] as string,
    args[2 * i + 1] as string,
  ]);
}
