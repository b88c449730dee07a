import type { Command } from "../../engine/redis/reply.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { KeyFilter } from "./key-filter.ts";
import type { Held, Relay } from "./relay/relay.ts";
import { type Item, Stretch } from "./stretch.ts";
import { chart } from "./traffic-trace.ts";

/** Which of the traffic to chart. Commands are numbered from 1. */
export interface Choice {
  readonly filter?: string | undefined;
  readonly from?: number | undefined;
  /** Without it, the chart follows the traffic. */
  readonly to?: number | undefined;
  /** By default, that of the latest command. */
  readonly database?: number | undefined;
}

export interface Picture {
  readonly trace: Trace;
  /** The numbers of the first and the last command on the chart, unless it is empty. */
  readonly range: readonly [number, number] | undefined;
  /** The chart is full, and earlier commands that were asked for are left out. */
  readonly isCut: boolean;
  readonly database: number;
  readonly databases: readonly number[];
  /** A command for another database has no lane. */
  readonly held: readonly (Held & { readonly lane: number | undefined })[];
  readonly heldCount: number;
}

const MOST_LIVE = 1000;
const MOST_CHOSEN = 5000;
const MOST_HELD = 100;

function asItem({ connection, database, commands, arrivedAt }: Held, now: number): Item {
  const times = { arrivedAt, sentAt: now, answeredAt: now };
  return {
    kind: "commands",
    number: 0,
    connection,
    database,
    commands,
    ...times,
    approximate: false,
    bytes: 0,
  };
}

/** One person's view of a relay. All analysis happens here, when it is asked for, and none as traffic passes. */
export class Watcher {
  private readonly stretch: Stretch;
  private heldBefore: string | undefined;

  constructor(
    private readonly relay: Relay,
    private readonly choice: Choice = {},
  ) {
    const { filter = "", from = 1, to = Infinity } = choice;
    const most = choice.from !== undefined && choice.to !== undefined ? MOST_CHOSEN : MOST_LIVE;
    this.stretch = new Stretch(relay.log, { filter: new KeyFilter(filter), from, to, most });
  }

  /** Undefined if nothing has changed since the last look. */
  look(): Picture | undefined {
    const { relay, stretch, choice } = this;
    const { list, count } = relay.held(MOST_HELD);
    const heldNow = `${count} ${list.map(({ id }) => id)}`;
    if (!stretch.update() && heldNow === this.heldBefore) return undefined;
    this.heldBefore = heldNow;

    const now = performance.now();
    const waiting = new Map(list.map((held) => [held, asItem(held, now)]));
    const all = [...stretch.items, ...(choice.to === undefined ? waiting.values() : [])];
    const databases = [...new Set(all.map((item) => item.database))].sort((a, b) => a - b);
    const database = choice.database ?? all.findLast(({ kind }) => kind === "commands")?.database ?? 0;
    const flushesAll = ([name]: Command) => name === "FLUSHALL";
    const items = all.filter(
      (item) => item.database === database || item.kind === "message" || item.commands.some(flushesAll),
    );
    const { kind, label } = relay.backend;
    const { trace, lanes } = chart(items, relay.scripts, kind === "builtin" ? kind : label);
    const [first, last] = [stretch.items[0], stretch.items.at(-1)];
    return {
      trace,
      range: first && last && [first.number, last.number],
      isCut: stretch.isCut,
      database,
      databases,
      held: [...waiting].map(([held, item]) => ({ ...held, lane: lanes.get(item) })),
      heldCount: count,
    };
  }
}
