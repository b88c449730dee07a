import type { SearchReport } from "../engine/search/report.ts";
import { medianMs, racelab, report } from "./harness.ts";

const lessons: { id: string; variants: string[] }[] = JSON.parse(racelab("lessons", "--json"));

const searches = lessons.flatMap(({ id, variants }) =>
  variants.flatMap((variant) => {
    const output = racelab("explore", id, "--variant", variant, "--threads", "3", "--json");
    const reports: SearchReport[] = JSON.parse(output).searches;
    return reports.map(({ bounds, elapsedMs, states, stoppedBy }) => ({
      name: `${id}, ${variant}, ${Object.keys(bounds.faults)[0] ?? "no fault"}`,
      elapsedMs: stoppedBy ? Number.POSITIVE_INFINITY : elapsedMs,
      states,
    }));
  }),
);

for (const { name, elapsedMs, states } of searches
  .toSorted((a, b) => b.elapsedMs - a.elapsedMs)
  .slice(0, 3)) {
  report({
    name: `Three threads and one fault (${name})`,
    value: elapsedMs,
    unit: "ms",
    target: { atMost: 1000 },
    method: `one of the three slowest of ${searches.length} searches, each run once and timed by the CLI; ${states} states`,
  });
}

report({
  name: "The whole fault matrix",
  value: await medianMs(() => racelab("matrix", "--json")),
  unit: "ms",
  target: { atMost: 3000 },
  method: "`racelab matrix --json`, whole process, median of 5",
});
