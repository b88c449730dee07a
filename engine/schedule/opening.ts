/** The moves that come before any thread starts. Each sets one condition under which the whole run takes place. */
import type { OpeningMove } from "./move.ts";
import type { MoveCache } from "./move-cache.ts";
import type { State } from "./state.ts";
import { afterTick, type Transition } from "./transition.ts";

export function afterOpening(moveCache: MoveCache, state: State, move: OpeningMove): Transition {
  switch (move.kind) {
    case "start":
      return afterTick(moveCache, state, move.ms);
    case "draws": {
      const { machine } = moveCache;
      const draws = { bias: move.bias, from: move.from };
      const threads = state.threads.map((thread) => machine.conditioned(thread, { draws }));
      return { state: { ...state, threads }, events: [] };
    }
  }
}

/** Where a scenario pins its start, every run begins at that moment, with no move. */
export function atPinnedStart(moveCache: MoveCache, state: State): Transition {
  const { startAfter } = moveCache.machine.subject;
  return startAfter ? afterTick(moveCache, state, startAfter) : { state, events: [] };
}
