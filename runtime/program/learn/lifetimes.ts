import type { Command } from "../../../engine/redis/reply.ts";

/** A lifetime that differs between launches by more than this factor is not taken for the same one with jitter. */
const MAX_JITTER = 2;

/** In a script: what comes before a lifetime, and then the lifetime if it is an argument or a number. */
const IN_SCRIPT =
  /(?:['"][pe]x['"]|['"]p?(?:expire|setex)['"]\s*,[^,]+)\s*,\s*(?:ARGV\[(\d+)\]|(\d+))\s*[,)]/gi;
const ANY_EXPIRY = /['"](?:[pe]x(?:at)?|p?expire(?:at)?|p?setex)['"]/gi;

/** Where a command's words give how long a key lives. */
function lifetimePlaces(command: Command): number[] {
  const [name = "", script = "", keys] = command;
  if (/^(P?EXPIRE|P?SETEX)$/.test(name)) return [2];
  if (/^(SET|GETEX)$/.test(name))
    return command.flatMap((word, at) =>
      at >= (name === "SET" ? 3 : 2) && /^[PE]X$/i.test(word) ? at + 1 : [],
    );
  if (name !== "EVAL") return [];
  return [...script.matchAll(IN_SCRIPT)].flatMap(([, argument]) =>
    argument ? 2 + Number(keys) + Number(argument) : [],
  );
}

/** Whether the word at `index` is used for nothing but how long a key lives. */
function isLifetime(command: Command, index: number): boolean {
  const [name, script = "", keys] = command;
  const asLifetime = lifetimePlaces(command).filter((place) => place === index).length;
  const uses = name === "EVAL" ? script.split(`ARGV[${index - 2 - Number(keys)}]`).length - 1 : 1;
  return asLifetime > 0 && asLifetime === uses;
}

/** No key that this command gives an expiry lives for less than this. It is 0 where the command does not show it. */
export function leastLifetimeMs([first = "", ...words]: Command): number {
  const command = [first.toUpperCase(), ...words];
  const [name = "", script = ""] = command;
  const given = lifetimePlaces(command).map((place) => Number(command[place]) || 0);
  if (name !== "EVAL") {
    const inSeconds = /^(EXPIRE|SETEX)$/.test(name) || words.some((word) => /^EX$/i.test(word));
    if (given.length > 0) return Math.min(...given) * (inSeconds ? 1000 : 1);
    return command.some((word) => /^(H?P?EXPIRE(AT)?|[PE]XAT|RESTORE|HSETEX)$/i.test(word)) ? 0 : Infinity;
  }
  const found = [...script.matchAll(IN_SCRIPT)];
  if (found.length < (script.match(ANY_EXPIRY)?.length ?? 0)) return 0;
  // A script's seconds are taken for milliseconds, which can only make the answer smaller.
  return Math.min(...given, ...found.flatMap(([, , literal]) => (literal ? Number(literal) : [])));
}

/** Programs add a random amount to lifetimes, so that keys do not all expire together. Redisson does so to unlock. */
export function differsByJitter(command: Command, index: number, other: string): boolean {
  const ratio = Number(command[index]) / Number(other);
  return ratio <= MAX_JITTER && ratio >= 1 / MAX_JITTER && isLifetime(command, index);
}
