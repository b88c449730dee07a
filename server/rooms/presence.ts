/** Each server writes a list of the learners connected to it, and renews it. A killed server's list goes stale. */
import type { RoomState } from "./state.ts";
import type { Transaction } from "./transaction.ts";

export const HEARTBEAT_MS = 5000;

const isFresh = ({ at }: { readonly at: number }) => Date.now() - at < 3 * HEARTBEAT_MS;

export function presentIn(state: RoomState): ReadonlySet<string> {
  return new Set([...state.all("present").values()].filter(isFresh).flatMap(({ learners }) => learners));
}

export function announce(change: Transaction, server: string, learners: readonly string[]): void {
  for (const [other, list] of change.state.all("present")) {
    if (!isFresh(list)) change.delete("present", other);
  }
  change.set("present", server, { at: Date.now(), learners });
}
