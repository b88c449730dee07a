/** Finished races, kept so that Back and Forward show what was there instead of racing again. */
import type { LiveRun } from "./live.ts";
import type { Tally } from "./tally.ts";

export type RaceResult =
  | { readonly show: "run"; readonly run: LiveRun }
  | { readonly show: "repeat"; readonly tallies: readonly Tally[] }
  /** A run for each of the compared scenarios that has started. */
  | { readonly show: "compare"; readonly runs: readonly LiveRun[] };

const MOST_KEPT = 12;

let kept: readonly (readonly [question: string, result: RaceResult])[] = [];
let retracing = false;

// wouter announces each new entry of the history as "pushState".
for (const type of ["popstate", "pushState"]) {
  addEventListener(type, () => {
    retracing = type === "popstate";
  });
}

export function keepResult(question: string, result: RaceResult): void {
  kept = [[question, result] as const, ...kept.filter(([other]) => other !== question)].slice(0, MOST_KEPT);
}

/** The latest result for this question, if the user came to the present address by Back or Forward. */
export function pastResult(question: string): RaceResult | undefined {
  return retracing ? kept.find(([asked]) => asked === question)?.[1] : undefined;
}
