import { ErrorReply } from "./errors.ts";
import { integerReply, type Reply } from "./reply.ts";

/** A simple string, such as OK. A script sees it as `{ok = …}`, unlike a bulk string. */
export class Status {
  constructor(readonly ok: string) {}
}

export const OK = new Status("OK");

/** A reply inside the model, with the types that a script can tell apart. `toReply` makes JSON of it. */
export type Answer = null | number | bigint | string | Status | ErrorReply | readonly Answer[];

export function toReply(answer: Answer): Reply {
  if (typeof answer === "bigint") return integerReply(answer);
  if (answer === null || typeof answer !== "object") return answer;
  if (answer instanceof Status) return answer.ok;
  if (answer instanceof ErrorReply) return { error: answer.error };
  return answer.map(toReply);
}
