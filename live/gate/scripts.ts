import { createHash } from "node:crypto";
import { toBytes } from "../../engine/redis/bytes.ts";
import type { Command } from "../../engine/redis/reply.ts";

/** An app that builds a new script for each call would otherwise fill the memory. */
const MOST_SCRIPTS = 1000;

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
    const [oldest = ""] = this.bySha.keys();
    if (this.bySha.set(sha, script).size > MOST_SCRIPTS) this.bySha.delete(oldest);
    return script;
  }

  /** An EVALSHA of an unknown script stays as it is. */
  spelledOut(command: Command): Command {
    const [name = "", sha = "", ...rest] = command;
    const script = name.startsWith("EVALSHA") ? this.bySha.get(sha.toLowerCase()) : undefined;
    return script === undefined ? command : [name.replace("SHA", ""), script, ...rest];
  }
}
