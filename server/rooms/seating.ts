import { presentIn } from "./presence.ts";
import type { RoomState } from "./state.ts";

/** The learners who are here, in the order to deal them threads: fewest turns first, and otherwise by lot. */
export function freeLearners(state: RoomState): string[] {
  const turns = new Map<string | null, number>();
  for (const { seats } of state.all("round").values()) {
    for (const id of seats) turns.set(id, (turns.get(id) ?? 0) + 1);
  }
  return [...presentIn(state)]
    .filter((id) => state.get("learner", id))
    .map((id) => ({ id, rank: (turns.get(id) ?? 0) + Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ id }) => id);
}
