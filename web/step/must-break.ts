import type { Position } from "../../engine/playback/position.ts";
import type { Move } from "../../engine/schedule/move.ts";
import { actionsAmong, offersOf } from "./offers.ts";

/** Enough for the lessons at their usual size, and few enough not to delay the learner's next move. */
const MOST_POSITIONS = 300;

function movesWithoutFault(position: Position): Move[] {
  const actions = position.threads.flatMap(({ thread }) => actionsAmong(offersOf(position, thread)));
  const moves: Move[] = actions.filter(({ next }) => !next?.futile).map(({ move }) => move);
  const arrivals = position.moves.filter((move) => move.kind === "arrive" && !moves.includes(move));
  const timePasses = position.nextDeadline !== undefined && position.tickPauses.length === 0;
  return [...moves, ...(timePasses ? [{ kind: "tick" } as const] : moves.length === 0 ? arrivals : [])];
}

/** Whether every way on from here with no further fault is broken. It gives false if there are too many to try. */
export async function mustBreak(start: Position): Promise<boolean> {
  let left = MOST_POSITIONS;
  async function breaksFrom(position: Position): Promise<boolean> {
    if (position.trace.verdict === "broken") return true;
    const moves = movesWithoutFault(position);
    for (const move of moves) {
      if (left-- <= 0 || !(await breaksFrom(await position.play(move)))) return false;
    }
    return moves.length > 0;
  }
  return breaksFrom(start);
}
