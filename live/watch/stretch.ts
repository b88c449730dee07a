import type { Command, Reply } from "../../engine/redis/reply.ts";
import type { KeyFilter } from "./key-filter.ts";
import { decodeFrame, FrameSplitter } from "./relay/frames.ts";
import { decodeCommands } from "./relay/request.ts";
import type { Entry, Logged, TrafficLog } from "./relay/traffic-log.ts";

/** One command, transaction, message or fault from the log. */
export interface Item extends Entry {
  readonly number: number;
  /** A transaction is its queued commands and then EXEC. A message is its channel and text, an expiry its key. */
  readonly commands: readonly Command[];
  /** Absent for a command that is still held. */
  readonly reply?: Reply;
  readonly bytes: number;
}

export interface Bounds {
  readonly filter: KeyFilter;
  /** The numbers of the first and the last item that may be taken. */
  readonly from: number;
  readonly to: number;
  /** If more items match, the latest are taken. */
  readonly most: number;
}

const MOST_BYTES = 2 * 2 ** 20;
/** One look at the log decodes no more commands than this, since the app waits meanwhile. */
const MOST_DECODED = 50_000;

function itemsOf({ first, sent, replies: encoded, ...entry }: Logged): Item[] {
  const bytes = sent.length + encoded.length;
  if (entry.kind !== "commands" && entry.kind !== "unanswered") {
    const commands = sent.length > 0 ? [decodeFrame(sent, 0) as Command] : [];
    return [{ ...entry, number: first, commands, reply: null, bytes }];
  }
  const commands = decodeCommands(sent);
  const replies: Reply[] = [];
  new FrameSplitter("server", (buffer, start) => replies.push(decodeFrame(buffer, start))).push(encoded);
  const groups = commands.at(-1)?.[0] === "EXEC" ? [commands] : commands.map((command) => [command]);
  return groups.map((group, at) => ({
    ...entry,
    number: first + at,
    commands: group,
    reply: replies[at] ?? null,
    bytes: bytes / groups.length,
  }));
}

/** The part of the log that one page shows. It decodes only what is new, and stops once it has enough. */
export class Stretch {
  items: readonly Item[] = [];
  /** Earlier items within the bounds may match too. */
  isCut = false;
  private seen = 0;

  constructor(
    private readonly log: TrafficLog,
    private readonly bounds: Bounds,
  ) {}

  /** Gives whether the items changed. */
  update(): boolean {
    const { log } = this;
    const { filter, from, to, most } = this.bounds;
    const newestFirst: Item[] = [];
    let [bytes, decoded, index] = [0, 0, log.next - 1];
    const isFull = () => newestFirst.length >= most || bytes > MOST_BYTES || decoded > MOST_DECODED;
    const take = (items: readonly Item[]) => {
      for (const item of items.toReversed()) {
        this.isCut ||= isFull();
        if (isFull()) return;
        newestFirst.push(item);
        bytes += item.bytes;
      }
    };
    let reachedStart = false;
    for (; index >= Math.max(this.seen, log.oldest) && !reachedStart && !isFull(); index--) {
      const logged = log.at(index);
      reachedStart = logged.first <= from;
      if (logged.first > to || (logged.kind !== "drop" && !filter.mayMatch(logged.sent))) continue;
      const items = itemsOf(logged);
      decoded += items.length;
      take(items.filter((item) => item.number >= from && item.number <= to && this.matches(item)));
    }
    if (newestFirst.length === 0) {
      this.seen = log.next;
      return false;
    }
    // The earlier items are kept only if nothing between them and the new ones was missed.
    if (index < this.seen) take(this.items);
    else this.isCut ||= !reachedStart && index >= log.oldest;
    this.seen = log.next;
    this.items = newestFirst.reverse();
    return true;
  }

  private matches({ kind, commands }: Item): boolean {
    const { filter } = this.bounds;
    if (kind === "commands" || kind === "unanswered") return filter.matches(commands);
    return kind === "drop" || filter.has(commands[0]?.[0] ?? "");
  }
}
