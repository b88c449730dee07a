import { createHash } from "node:crypto";
import { toBytes } from "../../engine/redis/bytes.ts";
import type { Command } from "../../engine/redis/reply.ts";

/**
 * Whether the command is a watchdog's, such as Redisson's: a script that only looks for a holder in a hash and
 * extends the lease. It comes from a timer of the app's, at no fixed place in any thread.
 */
export function isRenewal([name, script = ""]: Command): boolean {
  if (name !== "EVAL") return false;
  const calls = Array.from(script.matchAll(/redis\.p?call\(\s*([^,)]*)/g), ([, called = ""]) => called);
  return calls.join().replace(/['"]/g, "").toLowerCase() === "hexists,pexpire";
}

/**
 * The Lua scripts that a program has shown. Whether a client sends EVAL, or loads a script first, depends on
 * what it did in earlier runs. So loading is no step, and an EVALSHA is seen as the EVAL that it stands for.
 */
export class Scripts {
  private readonly bySha = new Map<string, string>();

  /** Gives the script, if the command has one that is new. */
  remember([name = "", first = "", second]: Command): string | undefined {
    const loads = name === "SCRIPT" && first.toUpperCase() === "LOAD";
    const script = loads ? second : /^EVAL(_RO)?$/.test(name) ? first : undefined;
    if (script === undefined) return undefined;
    const sha = createHash("sha1").update(toBytes(script)).digest("hex");
    if (this.bySha.has(sha)) return undefined;
    this.bySha.set(sha, script);
    return script;
  }

  /** An EVALSHA of an unknown script stays as it is. */
  spelledOut(command: Command): Command {
    const [name = "", sha = "", ...rest] = command;
    const script = name.startsWith("EVALSHA") ? this.bySha.get(sha.toLowerCase()) : undefined;
    return script === undefined ? command : [name.replace("SHA", ""), script, ...rest];
  }
}
