import type { Trace } from "../../engine/trace/trace.ts";
import { growTrace } from "../../server/wire/grow-trace.ts";
import type { RequestOf } from "../../server/wire/requests.ts";
import type { ResponseOf } from "../../server/wire/responses.ts";
import { type Answer, type Ask, request } from "../socket/client.ts";
import type { Work } from "../socket/use-task.ts";
import { addSample, type Tally } from "./tally.ts";

export const REPEATS = 100;

export type RaceSettings = Omit<RequestOf<"race">, "id" | "type">;

export interface LiveRun {
  readonly trace: Trace;
  readonly finished?: ResponseOf<"finished"> | undefined;
}

/** A race or a replay, reported each time its trace grows. */
export function streamRun(ask: Exclude<Ask, { type: "repeat" }>): Work<LiveRun> {
  return (report, signal) => {
    let trace: Trace;
    const onAnswer = (answer: Answer) => {
      if (answer.type === "sample" || answer.type === "done") return;
      trace = answer.type === "started" ? answer.trace : growTrace(trace, answer);
      report({ trace, finished: answer.type === "finished" ? answer : undefined });
    };
    return request(ask, onAnswer, signal);
  };
}

/** The same race many times, reported after each run. */
export function repeatRace(settings: RaceSettings, runs = REPEATS): Work<readonly Tally[]> {
  return (report, signal) => {
    let tallies: readonly Tally[] = [];
    const onAnswer = (answer: Answer) => {
      if (answer.type !== "sample") return;
      tallies = addSample(tallies, answer);
      report(tallies);
    };
    return request({ type: "repeat", ...settings, runs }, onAnswer, signal);
  };
}
