/** Turns a finished search into counts and leads. */

import type { Final, Search } from "./bfs.ts";
import type { Lead } from "./counterexamples.ts";
import type { OutcomeCount } from "./report.ts";

export interface Tally {
  readonly schedules: string | null;
  readonly outcomes: OutcomeCount[];
  readonly leads: Lead[];
}

const sum = (a: bigint | undefined, b: bigint | undefined) =>
  a === undefined || b === undefined ? undefined : a + b;

/** Equal JSON values get equal text, whatever the order of their keys. */
const canonicalJson = (value: unknown) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

export function tally(search: Search, complete: boolean): Tally {
  const counts = complete ? search.graph.pathCounts() : [];
  const byOutcome = new Map<
    string,
    { value: unknown; count: bigint | undefined; failsCheck: boolean; state: Final["state"] }
  >();
  for (const { state, ending } of search.finals) {
    const key = canonicalJson(ending.outcome);
    const entry = byOutcome.get(key) ?? { value: ending.outcome, count: 0n, failsCheck: false, state };
    byOutcome.set(key, {
      ...entry,
      count: sum(entry.count, typeof state === "number" ? counts[state] : undefined),
      failsCheck: entry.failsCheck || ending.complaint !== undefined,
    });
  }
  const outcomes = [...byOutcome]
    .sort(([a, x], [b, y]) =>
      typeof x.value === "number" && typeof y.value === "number" ? x.value - y.value : a < b ? -1 : 1,
    )
    .map(([, { value, count, failsCheck, state }]) => ({
      value,
      schedules: count?.toString() ?? null,
      failsCheck,
      schedule: search.scheduleOf(search.pathTo(state)),
    }));
  const cyclic = counts.includes(undefined);
  const total =
    complete && !cyclic
      ? [...byOutcome.values()].reduce((all, { count }) => all + (count ?? 0n), 0n)
      : undefined;
  const leads: Lead[] = [...search.breaches].map(([property, path]) => ({
    property,
    schedule: search.scheduleOf(path),
  }));
  if (cyclic && !search.breaches.has("stuck")) leads.push(...endlessLead(search));
  return { schedules: total?.toString() ?? null, outcomes, leads };
}

/** Of the states that can never finish, one in which as many threads have ended as ever will. */
function endlessLead(search: Search): Lead[] {
  const ended = (state: number) => search.endedCounts[state] ?? 0;
  const [first, ...others] = search.graph.doomed();
  if (first === undefined) return [];
  const state = others.reduce((best, other) => (ended(other) > ended(best) ? other : best), first);
  return [{ property: "stuck", schedule: search.scheduleOf(search.graph.pathTo(state)), endless: true }];
}
