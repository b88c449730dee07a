// `text:format(…)` finds the interpreter's own string.format through a metatable that cannot be changed. To give
// it the 64-bit one, the call is rewritten as `RECEIVER(text):format(…)`.
import { LUA_TOKEN } from "./tokens.ts";

/** The Lua function that wraps the value before each `:format`. */
export const RECEIVER = "racelab_receiver";

const KEYWORD =
  /^(and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

const isName = (token: string) => /^[a-z_]/i.test(token) && !KEYWORD.test(token);
/** After such a token, a "(" begins the arguments of a call and not a new expression. */
const canBeCalled = (token: string) => isName(token) || /^[)}"']|\]$/.test(token);

/** The script keeps its line numbers. */
export function withWrappedFormatCalls(source: string): string {
  if (!source.includes("format")) return source;
  const tokens = [...source.matchAll(LUA_TOKEN)].filter(([token]) => !token.startsWith("--"));
  const words = tokens.map(([token]) => token);
  const insertions = new Map<number, string>();
  const insert = (at: number, text: string) => {
    const offset = tokens[at]?.index ?? 0;
    insertions.set(offset, (insertions.get(offset) ?? "") + text);
  };
  /** The token at which the current chain of names, indexes and calls began, for each open bracket too. */
  let start = 0;
  const outerStarts: number[] = [];
  words.forEach((word, at) => {
    const before = words[at - 1] ?? "";
    if (isName(word) ? before !== "." && before !== ":" : word === "(" && !canBeCalled(before)) start = at;
    if (/^[([{]$/.test(word)) outerStarts.push(start);
    if (/^[)\]}]$/.test(word)) start = outerStarts.pop() ?? 0;
    if (word === ":" && words[at + 1] === "format" && words[start - 1] !== "function") {
      insert(start, ` ${RECEIVER}(`);
      insert(at, ")");
    }
  });
  return source.replace(LUA_TOKEN, (token, _, __, offset: number) => (insertions.get(offset) ?? "") + token);
}
