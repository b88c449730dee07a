import type { LiveRun } from "../../../engine/playback/serial-verdict.ts";
import type { Command } from "../../../engine/redis/reply.ts";
import type { ThreadResult, TraceEvent } from "../../../engine/trace/event.ts";
import type { Ending, SerialMismatch, Subject, Trace } from "../../../engine/trace/trace.ts";
import { judge } from "../../../engine/trace/violations.ts";
import type { LiveError } from "../../../live/live-error.ts";
import type { Raced } from "../../../live/race/race.ts";
import type { DrivenRun } from "./driven-run.ts";
import { inferLanes } from "./lanes.ts";
import { runRole } from "./real-host.ts";

export interface RealRun extends Raced {
  /** Why the run says nothing about the program: holding a command made its client give up. */
  readonly spoiled?: string | undefined;
  /** Why its verdict is "incomplete", though it ended. */
  readonly remark?: string | undefined;
  /** A key's time ran out by itself, perhaps only because commands were held. */
  readonly expiredByItself: readonly string[];
  readonly longestHoldMs: number;
  readonly commands: readonly (readonly Command[])[];
}

/** Compares a finished run with running its threads one at a time. */
export type SerialJudge = (run: LiveRun) => Promise<SerialMismatch | "unknown" | undefined>;

async function endingOf(run: DrivenRun, results: readonly ThreadResult[]): Promise<Ending> {
  const { scenario, recording } = run;
  const send = (command: Command) => recording.exchange(command);
  recording.recorder.enter("ending");
  const outcome = (await runRole(scenario, { kind: "outcome", results }, send)) ?? null;
  const complaint = await runRole(scenario, { kind: "check", results }, send);
  const exchanges = recording.recorder.exchanges.ending;
  return { results, exchanges, outcome, ...(typeof complaint === "string" && { complaint }) };
}

/** The run's events with a lane for each of the program's own threads, which ends when its launch does. */
function inLanes(run: DrivenRun) {
  const { laneOf, threadOf } = inferLanes(run.launches, run.answeredAt);
  const { events: all, originals } = run.recording.finished();
  const events = all
    .flatMap((event, index): TraceEvent[] => {
      const sent = originals[index] && run.recording.senders.get(originals[index]);
      if (event.kind === "command" && sent) return [{ ...event, thread: laneOf.get(sent) ?? event.thread }];
      if (event.kind !== "end") return [event];
      return threadOf.flatMap((thread, lane) => (thread === event.thread ? { ...event, thread: lane } : []));
    })
    .map((event, seq) => ({ ...event, seq }));
  return { events, threadOf };
}

/** Judges a run whose threads have ended, or that `stoppedBy` cut short. */
export async function conclude(
  run: DrivenRun,
  mode: Trace["mode"],
  serialJudge: SerialJudge,
  stoppedBy?: LiveError,
): Promise<RealRun> {
  const { recording, initial, launcher } = run;
  const { recorder } = recording;
  const sent = run.launches.flatMap((launch) => launch?.sent ?? []);
  const timedOut = run.launches.some((launch) => launch?.timedOut && !launch.stopped);
  launcher.observer = {};
  await run.dismissAll();
  const final = recorder.contents();
  const results = run.results.flatMap((result) => result ?? []);
  let ending = stoppedBy ? undefined : await endingOf(run, results);
  const { events, threadOf } = inLanes(run);

  const given = run.scenario.subject;
  const inferredLanes = threadOf.length > given.threads || sent.some(({ guessed }) => guessed);
  const unsure = inferredLanes || recording.unmodelled || recorder.differences.length > 0;
  const subject: Subject = {
    ...given,
    threads: threadOf.length,
    // Who owns a lock is read from the lanes and from the model's writes.
    ...(unsure && { locks: [] }),
    ...(inferredLanes && { inferredLanes }),
  };
  const comparable = given.judgedBy.includes("serial") && !run.faulted;
  const returned = ending && results.every(({ status }) => status === "returned");
  const serial =
    comparable && returned ? (unsure ? "unknown" : await serialJudge({ initial, events, final })) : undefined;
  if (ending) {
    const byLane = threadOf.flatMap((thread) => results[thread] ?? []);
    ending = { ...ending, results: byLane, ...(typeof serial === "object" && { serialMismatch: serial }) };
  }
  const { violations, verdict } = judge(subject, events, ending, initial);
  const unproven =
    (serial === "unknown" &&
      "The run cannot be compared with running the threads one at a time. Give --expect.") ||
    (unsure && given.locks.length > 0 && "Who held which lock is not known for certain.") ||
    (inferredLanes &&
      "The lanes are inferred: nothing on the wire names a thread, or shows that it has ended.") ||
    launcher.unexplained;
  const spoiled = timedOut ? "The program's client timed out while the gate held its command." : undefined;
  const trace: Trace = {
    ...{ format: "racelab-trace", version: 1, mode, subject, backend: launcher.backend.label },
    ...{ setup: recorder.exchanges.setup, initial, events, ...(ending && { ending }), violations },
    verdict: spoiled || (verdict === "holds" && unproven) ? "incomplete" : verdict,
  };
  return {
    trace,
    differences: recorder.differences.map(({ seq: _, ...difference }) => difference),
    ...(stoppedBy && { stoppedBy }),
    remark: spoiled ?? (verdict === "holds" ? unproven : undefined),
    spoiled,
    expiredByItself: recording.events.flatMap((event) =>
      event.kind === "expiry" && !recording.forcedExpiries.has(event) ? event.key : [],
    ),
    longestHoldMs: run.longestHoldMs,
    commands: sent.map(({ commands }) => commands),
  };
}
