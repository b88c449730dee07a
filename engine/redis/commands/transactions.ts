import { type Answer, OK, toReply } from "../answer.ts";
import type { Call } from "../call.ts";
import { ErrorReply } from "../errors.ts";
import { including, inTransaction, reconnected } from "../session.ts";
import { exactly, type Family, from } from "./definition.ts";

function exec(call: Call): Answer {
  const { queued, rejected, dirty, watches } = call.session;
  if (!queued) throw new ErrorReply("ERR EXEC without MULTI");
  call.session = reconnected(call.session);
  for (const key of watches) call.reads.add(key);
  call.atomic = true;
  const answers = rejected || dirty ? null : queued.map((command) => call.dispatch(call, command, "client"));
  call.inner = queued.map((command, i) => ({ command, reply: toReply(answers?.[i] ?? null) }));
  if (rejected) throw new ErrorReply("EXECABORT Transaction discarded because of previous errors.");
  return answers;
}

export const transactions: Family = {
  MULTI: exactly(0, (call) => {
    if (inTransaction(call.session)) throw new ErrorReply("ERR MULTI calls can not be nested");
    call.session = { ...call.session, queued: [] };
    return OK;
  }),
  EXEC: exactly(0, exec),
  DISCARD: exactly(0, (call) => {
    if (!inTransaction(call.session)) throw new ErrorReply("ERR DISCARD without MULTI");
    call.session = reconnected(call.session);
    return OK;
  }),
  WATCH: from(1, (call, ...keys) => {
    const { session } = call;
    if (inTransaction(session)) throw new ErrorReply("ERR WATCH inside MULTI is not allowed");
    if (!session.dirty) call.session = { ...session, watches: including(session.watches, keys) };
    return OK;
  }),
  UNWATCH: exactly(0, (call) => {
    call.session = reconnected(call.session);
    return OK;
  }),
};
