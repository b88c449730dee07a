import { hash } from "node:crypto";
import { type Command, isError, type Reply } from "../../engine/redis/reply.ts";
import { RefusedError } from "../../engine/scenario/errors.ts";
import { keyPositions } from "./key-positions.ts";
import { type Guarded, guardScript, REFUSAL, type Substitution, spellSubstitutions } from "./script-guard.ts";
import { ENDLESS, MAX_TURNS } from "./script-meter.ts";

const NO_SUCH_SCRIPT = "0".repeat(40);

const sha1 = (text: string) => hash("sha1", text);

function refusal(name: string): RefusedError {
  return new RefusedError(
    `${name} is not sent to Redis: only commands that stay within a run's own keys are.`,
  );
}

/** Puts `prefix` before each key and channel of a command, and passes each prefixed name to `onKey`. */
export function withPrefix(command: Command, prefix: string, onKey: (key: string) => void): string[] {
  const positions = keyPositions(command);
  if (!positions) throw refusal(command[0] ?? "");
  const words = [...command];
  for (const at of positions) {
    words[at] = prefix + command[at];
    onKey(words[at]);
  }
  return words;
}

/**
 * One node of one run, as a prefix on a Redis that others use too. It has a script cache of its own: a
 * script that somebody else loaded is not guarded, so it must not be reachable by its hash.
 */
export class Namespace {
  /** These apply to the scripts that are sent from now on. */
  substitutions: readonly Substitution[] = [];
  /** By the text of the script itself. */
  private readonly guarded = new Map<string, Guarded>();
  /** By the hash of the script itself. */
  private readonly scripts = new Map<string, Guarded>();
  /** From a guarded script's hash to the script's own. */
  private readonly hashes = new Map<string, string>();

  constructor(
    private readonly prefix: string,
    /** The Redis set that lists the run's keys. */
    private readonly keySet: string,
    private readonly onKey: (key: string) => void,
  ) {}

  /** The command to send in place of the scenario's, whose name is in upper case. */
  toRedis(command: Command): Command {
    const [name = "", first = ""] = command;
    if (name === "SCRIPT") return this.aboutScripts(command);
    const words = withPrefix(command, this.prefix, this.onKey);
    if (!name.startsWith("EVAL")) return words;
    const script = name.includes("SHA") ? this.scripts.get(first.toLowerCase()) : this.remember(first);
    // With too few words, the guard's own arguments would be taken for the script's keys.
    if (script === undefined || !(Number(command[2]) <= command.length - 3))
      return words.toSpliced(1, 1, NO_SUCH_SCRIPT);
    const forPreamble = script.hasPreamble
      ? [this.prefix, this.keySet, spellSubstitutions(this.substitutions)]
      : [];
    return [name.replace("SHA", ""), script.text, ...words.slice(2), ...forPreamble];
  }

  /** The reply as the scenario would have got it from a Redis of its own. */
  fromRedis(reply: Reply): Reply {
    if (typeof reply === "string") return this.hashes.get(reply) ?? this.ownName(reply);
    if (Array.isArray(reply)) return reply.map((part) => this.fromRedis(part));
    if (!isError(reply)) return reply;
    if (reply.error.includes(ENDLESS)) {
      throw new RefusedError(
        `A Lua script was stopped after ${MAX_TURNS} turns of its loops and functions: look for an endless loop.`,
      );
    }
    const refused = new RegExp(`${REFUSAL} (\\S*)`).exec(reply.error)?.[1];
    if (refused !== undefined) throw refusal(refused.toUpperCase());
    return {
      error: reply.error
        .replaceAll(this.prefix, "")
        .replace(/[0-9a-f]{40}/, (sha) => this.hashes.get(sha) ?? sha),
    };
  }

  ownName(name: string): string {
    return name.startsWith(this.prefix) ? name.slice(this.prefix.length) : name;
  }

  private remember(script: string): Guarded {
    const known = this.guarded.get(script);
    if (known) return known;
    const guarded = guardScript(script);
    this.guarded.set(script, guarded);
    this.scripts.set(sha1(script), guarded);
    this.hashes.set(sha1(guarded.text), sha1(script));
    return guarded;
  }

  private aboutScripts([, action = "", ...rest]: Command): Command {
    const guardedHash = (sha: string) => {
      const script = this.scripts.get(sha.toLowerCase());
      return script === undefined ? NO_SUCH_SCRIPT : sha1(script.text);
    };
    switch (action.toUpperCase()) {
      case "LOAD":
        return ["SCRIPT", "LOAD", ...rest.map((script) => this.remember(script).text)];
      case "EXISTS":
        return ["SCRIPT", "EXISTS", ...rest.map(guardedHash)];
      default:
        throw refusal(`SCRIPT ${action.toUpperCase()}`);
    }
  }
}
