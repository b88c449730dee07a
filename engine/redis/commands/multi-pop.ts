import type { Answer } from "../answer.ts";
import type { Call } from "../call.ts";
import { SYNTAX } from "../errors.ts";
import { atLeast } from "../numbers.ts";
import { firstReady } from "./blocking.ts";
import { type Definition, from } from "./definition.ts";

/** LMPOP or ZMPOP, and its blocking form. `pop` takes up to `count` elements from one of the two `ends`. */
export function multiPop<End extends string>(
  type: "list" | "zset",
  ends: readonly End[],
  pop: (call: Call, key: string, end: End, count: number) => Answer,
): [plain: Definition, blocking: Definition] {
  function run(call: Call, [numKeys = "", ...args]: readonly string[], timeout?: string): Answer {
    const keyCount = atLeast(1, numKeys, "ERR numkeys should be greater than 0");
    const [keys, [side, ...options]] = [args.slice(0, keyCount), args.slice(keyCount)];
    const end = ends.find((name) => name === side?.toUpperCase());
    if (!end || (options.length > 0 && (options[0]?.toUpperCase() !== "COUNT" || options.length < 2)))
      throw SYNTAX;
    const count = atLeast(1, options[1] ?? "1", "ERR count should be greater than 0");
    if (options.length > 2) throw SYNTAX;
    const key =
      timeout === undefined
        ? keys.find((name) => call.read(name, type))
        : firstReady(call, type, keys, timeout);
    return key === undefined ? null : [key, pop(call, key, end, count)];
  }
  return [
    from(3, (call, ...args) => run(call, args)),
    from(4, (call, timeout, ...args) => run(call, args, timeout)),
  ];
}
