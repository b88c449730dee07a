import type { Launch, Sent } from "../launch.ts";

/**
 * A lane for each command. A launch is one lane, unless it has threads of its own. Nothing on the wire names
 * those, so each command is given to the lane that last got a reply and has sent nothing since, or to a new one.
 * Gives the launch of each lane too. The first lanes are the launches themselves.
 */
export function inferLanes(
  launches: readonly (Launch | undefined)[],
  answeredAt: ReadonlyMap<Sent, number>,
): { readonly laneOf: Map<Sent, number>; readonly threadOf: number[] } {
  const laneOf = new Map<Sent, number>();
  const threadOf = launches.map((_, thread) => thread);
  launches.forEach((launch, thread) => {
    /** By lane: its latest command. */
    const latest = new Map<number, Sent>();
    for (const sent of launch?.sent ?? []) {
      const timeOf = ([, last]: [number, Sent]) => answeredAt.get(last) ?? Number.POSITIVE_INFINITY;
      const free = [...latest].filter((entry) => timeOf(entry) <= sent.arrival.arrivedAt);
      const [continued] = free.sort((a, b) => timeOf(b) - timeOf(a))[0] ?? [];
      const lane =
        !launch?.hasOwnThreads || latest.size === 0 ? thread : (continued ?? threadOf.push(thread) - 1);
      laneOf.set(sent, lane);
      latest.set(lane, sent);
    }
  });
  return { laneOf, threadOf };
}
