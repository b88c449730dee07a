/** Rules for what a thread may do, where the final data cannot show that it took a short cut. */
import type { Command } from "../../engine/redis/reply.ts";
import { NOT_PLAIN, WORK_SKIPPED } from "./complaints.ts";
import type { Action, Rule } from "./job.ts";

const is = (action: Action | undefined, name: string, key: string) =>
  action?.kind === "command" && action.command[0] === name && action.command[1] === key;

/** A script may name the key in its own text. */
const names = (command: Command, key: string) =>
  command.some((word) => word === key || word.includes(`"${key}"`) || word.includes(`'${key}'`));

/** `key` plays data outside Redis, which no script, transaction or atomic command could cover. */
export function outsideRedis(key: string): Rule {
  return (actions) => {
    const latest = actions.at(-1);
    if (latest?.kind !== "command" || !names(latest.command, key)) return undefined;
    const plain = is(latest, "GET", key) || (is(latest, "SET", key) && latest.command.length === 3);
    const bracket = actions
      .flatMap((action) =>
        action.kind === "command" && action.connection === latest.connection ? action.command[0] : [],
      )
      .findLast((name) => name === "MULTI" || name === "EXEC" || name === "DISCARD");
    return plain && bracket !== "MULTI" ? undefined : NOT_PLAIN;
  };
}

/** The work needs what was read from `key`, so `params.work` must pass between each GET and the SET after it. */
export function worksBeforeWriting(key: string): Rule<{ readonly work: number }> {
  return (actions, { work }) => {
    if (!is(actions.at(-1), "SET", key)) return undefined;
    const since = actions.slice(actions.findLastIndex((action) => is(action, "GET", key)) + 1);
    const waited = since.reduce((sum, action) => sum + (action.kind === "wait" ? action.ms : 0), 0);
    return waited >= work ? undefined : WORK_SKIPPED;
  };
}
