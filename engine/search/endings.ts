import { AssumptionFailed, type Machine } from "../schedule/machine.ts";
import { endingOf } from "../schedule/setup-and-check.ts";
import type { State } from "../schedule/state.ts";
import { ownersIn } from "../thread/tokens.ts";
import { UnknownEdge } from "../thread/unknown-edge.ts";
import type { Ending } from "../trace/trace.ts";

/** Runs `outcome` and `check` once for each distinct end of a run. */
export class Endings {
  private readonly known = new Map<string, Ending>();

  constructor(private readonly machine: Machine) {}

  /** A thread that has no result by now is stuck. */
  of({ world, threads }: State): Ending {
    const { machine } = this;
    const results = threads.map(({ result }) => result ?? { status: "stuck" as const });
    const key = `${world.id} ${results.map((result) => JSON.stringify(result)).sort()}`;
    const ending = this.known.get(key);
    if (ending) return ending;
    throw new UnknownEdge(async () => {
      const found = await endingOf(machine.behaviours.program, world.nodes, results);
      machine.observe(found);
      // Schedules are counted by outcome, and a renamed token would make one outcome of many.
      if (machine.mode.symbolicTokens && ownersIn(JSON.stringify(found.ending.outcome)).length > 0) {
        throw new AssumptionFailed("symmetric");
      }
      this.known.set(key, { ...found.ending, results: [], exchanges: [] });
      machine.bytes += 300 + 2 * key.length;
    });
  }
}
