import { expose } from "comlink";
import pLimit from "p-limit";
import { scheduleOf } from "../../engine/playback/from-live.ts";
import { begin } from "../../engine/playback/position.ts";
import type { Schedule } from "../../engine/schedule/move.ts";
import type { Scope } from "../../engine/search/bounds.ts";
import { type ExploreOptions, explore } from "../../engine/search/explore.ts";
import { refuseUnusedLocks } from "../../engine/search/vacuity.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { loadProgram } from "./load-program.ts";
import { MoveHistory } from "./move-history.ts";
import { nextTask } from "./next-task.ts";
import type { ProgramSource } from "./source.ts";

/** Remembers what was made for the latest source, unless making it failed. */
function forLatest<T>(make: (source: ProgramSource) => Promise<T>) {
  let latest: { readonly key: string; readonly made: T } | undefined;
  return async (source: ProgramSource): Promise<T> => {
    const key = JSON.stringify(source);
    if (latest?.key === key) return latest.made;
    const made = await make(source);
    latest = { key, made };
    return made;
  };
}

const programOf = forLatest(loadProgram);
const lineOf = forLatest(async (source) => new MoveHistory(await begin(await programOf(source)), nextTask));

const inTurn = pLimit(1);
const onLine = <T>(source: ProgramSource, use: (line: MoveHistory) => Promise<T>) =>
  inTurn(async () => use(await lineOf(source)));

let searching = new AbortController();

const api = {
  ping() {},
  subjectOf: async (source: ProgramSource) => (await programOf(source)).subject,

  async search(source: ProgramSource, bounds: Scope, onProgress: ExploreOptions["onProgress"]) {
    searching = new AbortController();
    const { signal } = searching;
    const program = await programOf(source);
    const report = await explore(program, { ...bounds, signal, onProgress, breathe: nextTask });
    // An exercise names the lesson's locks, which an answer is free to do without.
    if (source.kind === "code" && !source.exercise) refuseUnusedLocks(program.subject, [report]);
    return report;
  },
  cancel: () => searching.abort(),

  snapshotAt: (source: ProgramSource, schedule: Schedule) =>
    onLine(source, (line) => line.snapshotAt(schedule)),
  snapshotAfter: (source: ProgramSource, schedule: Schedule) =>
    onLine(source, (line) => line.snapshotAfter(schedule)),
  finishAtRandom: (source: ProgramSource, schedule: Schedule) =>
    onLine(source, (line) => line.finish(schedule, Math.random)),
  mustBreak: (source: ProgramSource, schedule: Schedule) =>
    onLine(source, (line) => line.mustBreak(schedule)),
  scheduleOfLive: async (source: ProgramSource, trace: Trace, events: number) =>
    scheduleOf(await programOf(source), trace, events),
};

export type EngineApi = typeof api;

expose(api);
