import { ErrorReply } from "./errors.ts";
import type { Reply } from "./reply.ts";

/** A simple string. Clients cannot tell it from a bulk string, but scripts can. */
export class Status {
  constructor(readonly ok: string) {}
}

export const OK = new Status("OK");

/** A reply before the client has flattened it. */
export type Answer = null | number | bigint | string | Status | ErrorReply | readonly Answer[];

export function toReply(answer: Answer): Reply {
  if (typeof answer === "bigint") return Number(answer);
  if (answer === null || typeof answer !== "object") return answer;
  if (answer instanceof Status) return answer.ok;
  if (answer instanceof ErrorReply) return { error: answer.error };
  return answer.map(toReply);
}
