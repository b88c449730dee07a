/** The moves that come before any thread starts. Each sets one condition under which the whole run takes place. */
import type { OpeningMove } from "./move.ts";
import type { MoveCache } from "./move-cache.ts";
import type { State } from "./state.ts";
import { afterTick, type Transition } from "./transition.ts";

export function afterOpening(moveCache: MoveCache, state: State, move: OpeningMove): Transition {
  switch (move.kind) {
    case "start":
      return afterTick(moveCache, state, move.ms);
  }
}
