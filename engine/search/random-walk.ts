/**
 * A breadth-first search that is cut short may have finished no schedule at all, so some are then
 * followed to their ends at random. A violation found so is real, but its schedule may not be the shortest.
 */
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { TooDeep } from "../schedule/machine.ts";
import { at, type State } from "../schedule/state.ts";
import { whenKnown } from "../thread/unknown-edge.ts";
import type { Path } from "./graph.ts";
import type { Inspection } from "./properties.ts";
import type { Symmetry } from "./symmetry.ts";

const WALKS = 200;
const WALKING_MS = 500;

export async function randomWalk(
  first: State,
  symmetry: Symmetry,
  inspect: (path: Path, state: State, brokeOnTheWay: boolean) => Inspection,
): Promise<void> {
  const generator = xoroshiro128plus(1);
  const until = performance.now() + WALKING_MS;
  for (let count = 0; count < WALKS; count++) {
    let broken = false;
    try {
      for (let state = first, path: Path = []; performance.now() < until; ) {
        const { successors, breaking } = await whenKnown(() => inspect(path, state, broken));
        if (successors.length === 0) break;
        const choice = uniformInt(generator, 0, successors.length - 1);
        state = symmetry.canonical(at(successors, choice).state);
        broken ||= breaking.includes(choice);
        path = [...path, choice];
      }
    } catch (thrown) {
      if (!(thrown instanceof TooDeep)) throw thrown;
    }
  }
}
