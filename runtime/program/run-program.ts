import type { Trace } from "../../engine/trace/trace.ts";
import type { RealRun } from "./drive/conclude.ts";
import { Enforcer } from "./drive/enforce.ts";
import type { Session } from "./session.ts";

/** A lone thread most likely starts threads of its own, so they are waited for longer. */
const gatherMsFor = (threads: number) => (threads === 1 ? 300 : 10);

/** Lines the threads up at their first commands, and then lets each command through as it arrives. */
export function runProgram(session: Session): Promise<RealRun> {
  const gatherMs = gatherMsFor(session.given.scenario.subject.threads);
  return session.drive({ mode: "race", graceMs: 1000, gatherMs });
}

/** Gives the real threads the turns and the faults of a trace, and judges what they do now. */
export function enforceTrace(session: Session, { events, subject }: Trace): Promise<RealRun> {
  const { threads } = session.given.scenario.subject;
  // A program's own threads cannot be given turns one by one. They get the order of arrival, as they did before.
  if (subject.threads > threads)
    return session.drive({ mode: "replay", graceMs: 1000, gatherMs: gatherMsFor(threads) });
  return session.drive({ mode: "replay", graceMs: 3000, gatherMs: 0 }, (run) =>
    new Enforcer(run, session.options.patienceMs).follow(events),
  );
}
