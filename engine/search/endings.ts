import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { finalData, keysOf } from "../schedule/final-data.ts";
import { finalResults } from "../schedule/lanes.ts";
import { AssumptionFailed, type Machine } from "../schedule/machine.ts";
import { SerialRuns } from "../schedule/serial.ts";
import { endingOf } from "../schedule/setup-and-check.ts";
import { at, type State } from "../schedule/state.ts";
import { ownersIn } from "../thread/tokens.ts";
import { UnknownEdge } from "../thread/unknown-edge.ts";
import type { ThreadResult } from "../trace/event.ts";
import type { Ending } from "../trace/trace.ts";

/** Every order of four different results. */
const MAX_ORDERS = 24;

const hadFault = ({ budget }: State) => budget.faulted || budget.skewed;

/** Runs `outcome` and `check`, and compares with serial runs, once for each distinct end of a run. */
export class Endings {
  /** Some results had too many orders for all of them to be given to `check`. */
  ordersSampled = false;
  readonly serialRuns: SerialRuns | undefined;
  private readonly known = new Map<string, Ending>();

  constructor(
    private readonly machine: Machine,
    first: State,
  ) {
    this.serialRuns = machine.mode.tracksWrites ? new SerialRuns(machine, first) : undefined;
  }

  of(state: State): Ending {
    const { machine } = this;
    const { world, threads } = state;
    const results = finalResults(machine.subject, state);
    const parts = machine.subject.oneProcess
      ? [at(threads, 0).id]
      : threads.map(({ wrote }, slot) => JSON.stringify([results[slot], wrote]));
    const key = `${world.id} ${this.serialRuns && hadFault(state)} ${machine.mode.symmetric ? parts.sort() : parts}`;
    const ending = this.known.get(key);
    if (ending) return ending;
    throw new UnknownEdge(async () => {
      this.known.set(key, { ...(await this.learn(state, results)), results: [], exchanges: [] });
      machine.bytes += 300 + 2 * key.length;
    });
  }

  private async learn(state: State, results: readonly ThreadResult[]): Promise<Ending> {
    const { machine } = this;
    const { world, threads } = state;
    const found = await endingOf(machine.behaviours.memoised, state, results);
    machine.observe(found);
    const { ending } = found;
    // Schedules are counted by outcome, and a renamed token would make one outcome of many.
    if (machine.mode.symbolicTokens && ownersIn(JSON.stringify(ending.outcome)).length > 0)
      throw new AssumptionFailed("symmetric");
    if (machine.mode.symmetric && found.readResults) await this.requireAnyOrder(state, ending);
    if (!this.serialRuns || hadFault(state) || threads.some(({ result }) => result?.status !== "returned"))
      return ending;
    const data = finalData(keysOf(world.nodes), world.now);
    const serialMismatch = await this.serialRuns.mismatch({ data, wrote: threads.map(({ wrote }) => wrote) });
    return { ...ending, ...(serialMismatch && { serialMismatch }) };
  }

  /** One state stands for every way to deal its results to like threads, so all of them must be judged alike. */
  private async requireAnyOrder(state: State, ending: Ending): Promise<void> {
    const gist = ({ outcome, complaint }: Ending) => JSON.stringify([outcome, complaint === undefined]);
    const { orders, all } = otherOrders(ending.results, this.known.size);
    this.ordersSampled ||= !all;
    for (const order of orders) {
      const other = await endingOf(this.machine.behaviours.memoised, state, order);
      if (gist(other.ending) !== gist(ending)) throw new AssumptionFailed("symmetric");
    }
  }
}

/** All the other orders if they are few. Otherwise a sample, with each result in each place at least once. */
function otherOrders(results: readonly ThreadResult[], seed: number) {
  const own = results.map((result) => JSON.stringify(result));
  const orders = new Map([[own.join(), own]]);
  const add = (order: string[]) => orders.set(order.join(), order);
  // Swapping neighbours reaches every order.
  for (const order of orders.values()) {
    if (orders.size > MAX_ORDERS) break;
    for (let at = 1; at < order.length; at++)
      if (order[at] !== order[at - 1])
        add(order.toSpliced(at - 1, 2, ...order.slice(at - 1, at + 1).reverse()));
  }
  const all = orders.size <= MAX_ORDERS;
  if (!all) {
    orders.clear();
    const generator = xoroshiro128plus(seed);
    const shuffled: string[] = [];
    for (const text of own) shuffled.splice(uniformInt(generator, 0, shuffled.length), 0, text);
    for (const at of own.keys()) add([...shuffled.slice(at), ...shuffled.slice(0, at)]);
  }
  orders.delete(own.join());
  return {
    all,
    orders: [...orders.values()].map((order) => order.map((text): ThreadResult => JSON.parse(text))),
  };
}
