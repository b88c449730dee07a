import type { Command } from "../reply.ts";
import type { Lua } from "./lua.ts";

let lua: Lua | undefined;
let loading: Promise<void> | undefined;

export function needsLua([name = ""]: Command): boolean {
  return /^(eval|evalsha|script)$/i.test(name);
}

/** Fetches the interpreter, which is WebAssembly. It must finish before a command runs for which `needsLua` is true. */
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

export const isLuaLoaded = (): boolean => lua !== undefined;

export function loadedLua(): Lua {
  if (!lua) throw new Error("A script was run before loadLua() had finished");
  return lua;
}
