import type { Command } from "../../../engine/redis/reply.ts";

/** A lifetime that differs between launches by more than this factor is not taken for the same one with jitter. */
const MAX_JITTER = 2;

/** Whether the word at `index` is used for nothing but how long a key lives. */
function isLifetime([name = "", ...words]: Command, index: number): boolean {
  if (/^(P?EXPIRE|P?SETEX)$/.test(name)) return index === 2;
  if (name === "SET") return index > 3 && /^[PE]X$/i.test(words[index - 2] ?? "");
  if (name !== "EVAL") return false;
  const [script = "", keys] = words;
  const argument = String.raw`ARGV\[${index - 2 - Number(keys)}\]`;
  const uses = script.match(new RegExp(argument, "g"))?.length;
  const asLifetime = new RegExp(
    String.raw`(['"][pe]x['"]|['"]p?expire['"]\s*,[^,]+)\s*,\s*${argument}`,
    "gi",
  );
  return uses !== undefined && uses === script.match(asLifetime)?.length;
}

/** Programs add a random amount to lifetimes, so that keys do not all expire together. Redisson does so to unlock. */
export function differsByJitter(command: Command, index: number, other: string): boolean {
  const ratio = Number(command[index]) / Number(other);
  return ratio <= MAX_JITTER && ratio >= 1 / MAX_JITTER && isLifetime(command, index);
}
