/**
 * Works out what watched commands did to their keys. The model follower does that for a race, which starts from
 * known data. Here Redis may hold anything, and others may change it unseen. So a key is unknown until the traffic
 * shows it, and whenever Redis's reply contradicts the model, the model's belief is given up.
 */
import { type Command, isError, isList, type Reply } from "../../engine/redis/reply.ts";
import * as meaning from "../../engine/trace/analysis/commands.ts";
import type { CommandEvent, Exchange, KeyWrite, Value } from "../../engine/trace/event.ts";
import type { Scripts } from "../gate/scripts.ts";
import { type Expiry, type Explained, ModelFollower } from "../race/model-follower.ts";
import { TokenAliases } from "../race/token-aliases.ts";
import { isFlush, keysOf } from "./key-filter.ts";
import type { Item } from "./stretch.ts";

export interface Followed extends Pick<CommandEvent, "reads" | "writes" | "inner" | "reply"> {
  readonly expiries: readonly Expiry[];
  /** Keys that were not as the earlier traffic had left them. A null value is a key that is missing or unknown. */
  readonly found: readonly KeyWrite[];
}

/** A larger collection is not followed, since every write would copy it into the trace. */
const MOST_MEMBERS = 100;
const NO_DATA = /^((UN)?WATCH|DISCARD|[PS]?(UN)?SUBSCRIBE|S?PUBLISH|CLIENT|CONFIG|ACL|SCRIPT|WAIT|TIME)$/;

const missing = (key: string): KeyWrite => ({ key, value: null, ttl: null });

function isLarge({ value }: KeyWrite): boolean {
  if (!value || value.type === "string") return false;
  return (value.type === "stream" ? value.value.entries : value.value).length > MOST_MEMBERS;
}

/** What a reply shows a string or a field to have held before its command. */
function cellsShown(exchange: Exchange): meaning.Cell[] {
  const [name = "", key = "", ...rest] = exchange.command;
  if (!/^(INCR|DECR|H?INCRBY|DECRBY)$/.test(name) || typeof exchange.reply !== "number")
    return isError(exchange.reply) ? [] : meaning.cellsRead(exchange);
  const change = Number(rest.at(-1) ?? 1) * (name.startsWith("DECR") ? -1 : 1);
  return [{ key, field: name === "HINCRBY" ? rest[0] : undefined, value: String(exchange.reply - change) }];
}

function withCell(before: Value | null, { field, value }: meaning.Cell): Value | null {
  if (field === undefined) return value === null ? null : { type: "string", value };
  const others = before?.type === "hash" ? before.value.filter(([name]) => name !== field) : [];
  const fields = value === null ? others : [...others, [field, value] as const];
  return fields.length > 0 ? { type: "hash", value: fields } : null;
}

export class KeyFollower {
  private readonly model = new ModelFollower(new TokenAliases());
  /** Each key that the traffic has shown, as it was last written. */
  private readonly known = new Map<string, KeyWrite>();

  constructor(private readonly scripts: Scripts) {}

  follow(item: Item): Followed {
    const { commands, reply = null } = item;
    const command = commands.at(-1) ?? [];
    const queued = commands.slice(0, -1);
    const exchanges = queued.map((one, at) => ({
      command: one,
      reply: (isList(reply) ? reply[at] : null) ?? null,
    }));
    const isExec = command[0] === "EXEC";
    const unexplained = {
      reply,
      reads: [],
      writes: [],
      expiries: [],
      found: [],
      ...(isExec && { inner: exchanges }),
    };
    const timedOut = item.approximate && item.reply === null;
    const refused = isError(reply) && (!meaning.isScript(command) || reply.error.startsWith("NOSCRIPT"));
    if (NO_DATA.test(command[0] ?? "") || timedOut || refused || (isExec && item.reply === null))
      return unexplained;
    if (isFlush(command))
      return { ...unexplained, found: item.reply ? this.forget([...this.known.keys()]) : [] };

    const first = this.explain(item);
    const expiries = first?.expiries ?? [];
    for (const { key } of expiries) this.known.set(key, missing(key));
    if (first && this.isShown(item, first)) return this.accept(item, first, expiries, []);

    const touched = (one: Explained | undefined) => [
      ...(one?.reads ?? []),
      ...(one?.writes ?? []).map(({ key }) => key),
    ];
    const keys = [...new Set([...commands.flatMap(keysOf), ...touched(first)])];
    const shown = this.shownBy(isExec ? exchanges : [{ command, reply }]);
    const found = this.forget(keys);
    for (const write of shown) this.assume(write);
    const second = first && this.explain(item);
    if (second && this.isShown(item, second)) {
      const isOther = ({ key }: KeyWrite) => !shown.some((write) => write.key === key);
      return this.accept(item, second, expiries, [...found.filter(isOther), ...shown]);
    }
    this.forget([...keys, ...touched(second)]);
    return { ...unexplained, reads: first?.reads ?? [], expiries, found };
  }

  /** The person ended the key's lease. */
  expire(key: string): void {
    this.assume(missing(key));
  }

  private accept(item: Item, explained: Explained, expiries: readonly Expiry[], found: KeyWrite[]): Followed {
    const { reads, inner } = explained;
    const writes = explained.writes.map((write) => (isLarge(write) ? missing(write.key) : write));
    for (const write of writes) this.known.set(write.key, write);
    this.forget(explained.writes.filter(isLarge).map(({ key }) => key));
    if (!meaning.isScript(item.commands[0] ?? []))
      for (const key of reads) if (!this.known.has(key) && !writes.length) this.known.set(key, missing(key));
    const reply = item.reply === undefined ? explained.reply : item.reply;
    const kept = writes.filter(({ key }) => this.known.has(key));
    const lost = writes.filter(({ key }) => !this.known.has(key));
    return { reply, reads, writes: kept, ...(inner && { inner }), expiries, found: [...found, ...lost] };
  }

  /** Undefined if the model lacks the command, or cannot run its script. */
  private explain({ commands, reply = null, sentAt, answeredAt }: Item): Explained | undefined {
    const spelled = commands.map((command): Command => this.scripts.spelledOut(command));
    const whole = commands.at(-1)?.[0] === "EXEC" ? [["MULTI"], ...spelled] : spelled;
    try {
      return this.model.explain({ client: {}, commands: whole, reply, sentAt, took: answeredAt - sentAt });
    } catch {
      return undefined;
    }
  }

  /** Whether Redis's reply bears the model out. A script that read unknown keys may agree by chance. */
  private isShown({ commands, reply }: Item, { agreed, reads, writes, inner }: Explained): boolean {
    const command = commands.at(-1) ?? [];
    // A held command has no reply yet, and HSET's only counts the fields that are new.
    if (reply === undefined || (command[0] === "HSET" && writes.length > 0)) return true;
    if (!agreed || !meaning.isScript(command) || reads.every((key) => this.known.has(key))) return agreed;
    if (inner?.some((call) => meaning.nameOf(call.command) === "EXISTS")) return true;
    const onWire = new Set([null, ...meaning.scriptArguments(command), ...meaning.leavesOf(reply)]);
    const stored = ({ value }: KeyWrite): readonly Reply[] =>
      value?.type === "hash"
        ? value.value.map(([, text]) => text)
        : value?.type === "string"
          ? [value.value]
          : [];
    return writes.flatMap(stored).every((text) => onWire.has(text as string));
  }

  /** Only the first command that names a key can tell what it held before them all. */
  private shownBy(exchanges: readonly Exchange[]): KeyWrite[] {
    const shown = new Map<string, KeyWrite>();
    const changed = new Set<string>();
    for (const exchange of exchanges) {
      for (const cell of cellsShown(exchange).filter(({ key }) => !changed.has(key))) {
        const before = (shown.get(cell.key) ?? this.known.get(cell.key))?.value ?? null;
        shown.set(cell.key, { key: cell.key, value: withCell(before, cell), ttl: null });
      }
      if (meaning.cellsRead(exchange).length === 0)
        for (const key of keysOf(exchange.command)) changed.add(key);
    }
    return [...shown.values()].filter((write) => !isLarge(write));
  }

  private assume(write: KeyWrite): void {
    this.model.assume(write);
    this.known.set(write.key, write);
  }

  /** Gives those of the keys that were thought to exist. */
  private forget(keys: readonly string[]): KeyWrite[] {
    const existed = keys.filter((key) => this.known.get(key)?.value);
    for (const key of keys) {
      this.model.assume(missing(key));
      this.known.delete(key);
    }
    return existed.map(missing);
  }
}
