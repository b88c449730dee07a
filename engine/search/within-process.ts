/**
 * The threads of a `oneProcess` scenario fill one slot of a state, so what breaks between them does not show in
 * states. Its states are never merged either, so each finished run is simply judged by its events.
 */
import { keysOf } from "../schedule/final-data.ts";
import type { MoveCache } from "../schedule/move-cache.ts";
import { at, type State } from "../schedule/state.ts";
import type { Draft } from "../schedule/step.ts";
import { afterNodeFault, afterTick } from "../schedule/transition.ts";
import type { Property } from "../trace/property.ts";
import { judge } from "../trace/violations.ts";
import type { Path } from "./graph.ts";
import type { Successor } from "./groups.ts";

function eventsOf(moveCache: MoveCache, from: State, { move, step, state }: Successor): readonly Draft[] {
  if (step) return step.events;
  if ("node" in move) return afterNodeFault(moveCache.machine, from, move).events;
  return afterTick(moveCache, from, state.world.now - from.world.now).events;
}

export function brokenWithinProcess(
  moveCache: MoveCache,
  first: State,
  path: Path,
  successorsOf: (state: State) => readonly Successor[],
): Property[] {
  let state = first;
  const drafts = path.flatMap((choice) => {
    const [from, successor] = [state, at(successorsOf(state), choice)];
    state = successor.state;
    return eventsOf(moveCache, from, successor);
  });
  const events = drafts.map((draft, seq) => ({ seq, at: 0, ...draft }));
  const { violations } = judge(moveCache.machine.subject, events, undefined, keysOf(first.world.nodes));
  return violations.map(({ property }) => property);
}
