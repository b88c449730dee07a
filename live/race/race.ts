import { setImmediate } from "node:timers/promises";
import { loadLua } from "../../engine/redis/lua/index.ts";
import { InputError } from "../../engine/scenario/errors.ts";
import type { Role, Runnable } from "../../engine/scenario/host.ts";
import type { ThreadResult } from "../../engine/trace/event.ts";
import type { Ending, Trace } from "../../engine/trace/trace.ts";
import { judge } from "../../engine/trace/violations.ts";
import type { RaceFault } from "../../lessons/lesson.ts";
import type { Difference } from "../comparison.ts";
import { isLimit, type LiveError } from "../live-error.ts";
import type { Runner } from "../runner/runner.ts";
import { type EventListener, EventLog } from "./event-log.ts";
import { FaultInjector } from "./fault-injector.ts";
import { RaceState } from "./race-state.ts";
import { Recorder } from "./recorder.ts";
import { LiveThread } from "./thread.ts";

export interface Watching {
  readonly signal?: AbortSignal | undefined;
  /** Gets the trace before its first event. */
  readonly onStart?: (trace: Trace) => void;
  readonly onEvents?: EventListener;
}

export interface RaceOptions extends Watching {
  /** Each command first waits a random time of up to this many milliseconds. */
  readonly jitter?: number | undefined;
  readonly fault?: RaceFault | undefined;
  readonly maxEvents?: number;
}

export interface Raced {
  readonly trace: Trace;
  /** Where the model that explains the commands would have answered otherwise than Redis did. */
  readonly differences: readonly Difference[];
  /** The limit that cut the run short. The trace then has no ending. */
  readonly stoppedBy?: LiveError;
}

const LOOK_EVERY_MS = 100;

/** Runs the threads to their ends. Those that, twice running, all wait for each other are stuck. */
async function runAll(
  raceState: RaceState,
  runnable: Runnable,
  role: Role,
  count: number,
  faultInjector?: FaultInjector,
): Promise<ThreadResult[]> {
  const threads = Array.from(
    { length: count },
    (_, index) => new LiveThread(raceState, index, faultInjector),
  );
  const endAll = () => {
    for (const thread of threads) thread.end({ status: "stuck" });
  };
  let quietSince: number | undefined;
  const lookout = setInterval(() => {
    const quiet = threads.every((thread) => thread.hasEnded || thread.isWaitingForOthers);
    if (quiet && quietSince === raceState.recorder.changedAt) endAll();
    quietSince = quiet ? raceState.recorder.changedAt : undefined;
  }, LOOK_EVERY_MS);
  try {
    const ended = Promise.all(threads.map((thread) => thread.run((host) => runnable.run(role, host))));
    return await raceState.resources.unlessFailed(
      ended.then((results) => raceState.recorded().then(() => results)),
    );
  } finally {
    clearInterval(lookout);
    endAll();
  }
}

async function runAlone(raceState: RaceState, runnable: Runnable, role: Role): Promise<unknown> {
  const [result] = await runAll(raceState, runnable, role, 1);
  if (result?.status === "returned") return result.value;
  throw new InputError(
    result?.status === "threw" ? `"${role.kind}" threw: ${result.value}` : `"${role.kind}" never finishes.`,
  );
}

async function runToEnding(
  raceState: RaceState,
  runnable: Runnable,
  faultInjector?: FaultInjector,
): Promise<Ending> {
  const results = await runAll(
    raceState,
    runnable,
    { kind: "thread" },
    runnable.subject.threads,
    faultInjector,
  );
  raceState.jitter = 0;
  raceState.recorder.enter("ending");
  const outcome = (await runAlone(raceState, runnable, { kind: "outcome", results })) ?? null;
  const complaint = await runAlone(raceState, runnable, { kind: "check", results });
  return {
    results,
    exchanges: raceState.recorder.exchanges.ending,
    outcome,
    ...(typeof complaint === "string" && { complaint }),
  };
}

/** Runs a scenario's threads at once, each on its own connection, and records what Redis did. */
export async function race(runner: Runner, runnable: Runnable, options: RaceOptions = {}): Promise<Raced> {
  const { subject } = runnable;
  await loadLua();
  return runner.within(subject.threads * (subject.nodes + 1), options.signal, async (resources) => {
    const log = new EventLog(options.onEvents, options.maxEvents);
    const recorder = new Recorder(subject, log);
    const raceState = new RaceState(resources, recorder);
    await runAlone(raceState, runnable, { kind: "setup" });
    const initial = recorder.contents();
    const start: Trace = {
      ...{ format: "racelab-trace", version: 1, mode: "race", subject, backend: runner.backend.label },
      ...{ setup: recorder.exchanges.setup, initial, events: [], violations: [], verdict: "incomplete" },
    };
    options.onStart?.(start);

    raceState.jitter = options.jitter ?? 0;
    const faultInjector = options.fault && new FaultInjector(raceState, options.fault);
    recorder.enter("threads");
    const end: { ending?: Ending; stoppedBy?: LiveError } = await runToEnding(
      raceState,
      runnable,
      faultInjector,
    )
      .then((ending) => ({ ending }))
      .catch((error) => {
        if (isLimit(error)) return { stoppedBy: error };
        throw error;
      })
      .finally(async () => {
        // Redis removes the keys while the trace is being finished.
        void resources.close();
        await setImmediate();
        log.finish();
      });

    const { events } = log;
    const { differences } = recorder;
    const { violations, verdict } = judge(subject, events, end.ending, initial);
    // Who owns a lock is read from the model's writes, so after a difference it is not known.
    const unproven = verdict === "holds" && differences.length > 0 && subject.locks.length > 0;
    const trace = {
      ...start,
      events,
      ...(end.ending && { ending: end.ending }),
      violations,
      verdict: unproven ? "incomplete" : verdict,
    } as const;
    return { trace, differences, ...(end.stoppedBy && { stoppedBy: end.stoppedBy }) };
  });
}
