import type { Answer } from "../answer.ts";
import type { Command } from "../reply.ts";

export interface Invocation {
  readonly sha: string;
  readonly keys: readonly string[];
  readonly args: readonly string[];
}

/** Runs one of a script's `redis.call`s. */
export type RedisCall = (command: Command) => Answer;

export interface Lua {
  /** Gives the script's SHA-1, or throws the ErrorReply for its syntax error. */
  compile(source: string): string;
  /** Runs a script that was compiled before. */
  run(invocation: Invocation, redisCall: RedisCall): Answer;
}

let lua: Lua | undefined;
let loading: Promise<void> | undefined;

export function needsLua([name = ""]: Command): boolean {
  return /^(eval|evalsha|script)$/i.test(name);
}

/** Fetches the interpreter, which is WebAssembly. Needed before any command for which `needsLua`. */
export function loadLua(): Promise<void> {
  loading ??= (async () => {
    try {
      const [{ openInterpreter }, { memoized }] = await Promise.all([
        import("./interpreter.ts"),
        import("./memo.ts"),
      ]);
      lua = memoized(await openInterpreter());
    } catch (error) {
      loading = undefined;
      throw error;
    }
  })();
  return loading;
}

export function loadedLua(): Lua {
  if (!lua) throw new Error("A script was run before loadLua() had finished");
  return lua;
}
