/**
 * Decides whose each command on a lock is. A token says so. Without one, a release is taken for the holder's own
 * unless the wire shows otherwise, since a pool may release a lock over any of its connections.
 */

import { exchangesOf, hasOption, isScript, nameOf } from "../../../engine/trace/analysis/commands.ts";
import { seriesOf } from "../../../engine/trace/analysis/series.ts";
import type { Value } from "../../../engine/trace/event.ts";
import { ownershipChange } from "../../../engine/trace/ownership.ts";
import { deletes, keysTouched, setsIfAbsent } from "./lock-keys.ts";
import { isSent, type Sent, type Sighting, sameConnection } from "./sighting.ts";

/** One thread's use of a lock, from taking it until it lets go, even if it has lost the lock by then. */
export interface Holder {
  readonly take: Sent;
  readonly token: string;
  readonly commands: Sent[];
  release?: Sent;
  /** Where it lost the lock, and the command with which somebody else then took it. */
  lost?: Sighting;
  successor?: Sent;
}

export interface LockUse {
  readonly holders: readonly Holder[];
  /** Commands that are one thread's, though it did not hold the lock. */
  readonly links: readonly (readonly [Sent, Sent])[];
}

const tokenIn = (value: Value) =>
  value.type === "string" ? value.value : value.type === "hash" ? (value.value[0]?.[0] ?? "") : "";

/** Long enough to have been made for one thread, unlike "1" or "locked". */
export const looksUnique = (word: string) => word.length >= 12 && /\d/.test(word);

/** Whether each connection behaves as one thread: it releases only after trying, and never waits for itself. */
function connectionsAreThreads(key: string, commands: readonly Sent[]): boolean {
  const tried = new Map<number, "waiting" | "holding">();
  for (const { event, item } of commands) {
    if (deletes(event, key)) {
      if (!tried.delete(item.connection)) return false;
    } else if (nameOf(event.command).startsWith("SET")) {
      if (tried.get(item.connection) === "holding" && setsIfAbsent(event.command)) return false;
      tried.set(item.connection, event.writes.length > 0 ? "holding" : "waiting");
    }
  }
  return new Set(commands.map(({ item }) => item.connection)).size > 1;
}

class Attribution implements LockUse {
  readonly holders: Holder[] = [];
  readonly links: [Sent, Sent][] = [];
  private value: Value | null = null;
  private current: Holder | undefined;
  /** Holders whose GET found their own token, and who have not deleted the key since. */
  private readonly checked = new Set<Holder>();
  private readonly byThreads: boolean;
  private readonly takenIfAbsent: boolean;
  /** It is read more often than it is taken, so not every GET is a holder's. */
  private readonly isPolled: boolean;

  constructor(
    private readonly key: string,
    private readonly commands: readonly Sent[],
  ) {
    this.byThreads = connectionsAreThreads(key, commands);
    const named = (name: RegExp) => commands.filter(({ event }) => name.test(nameOf(event.command)));
    this.isPolled =
      named(/^GET$/).length > named(/^SET/).filter(({ event }) => event.writes.length > 0).length;
    this.takenIfAbsent = commands.some(({ event }) =>
      exchangesOf(event).some(({ command }) => setsIfAbsent(command)),
    );
  }

  /** The key changed by no command's doing. */
  vanish(sighting: Sighting): void {
    if (this.current) this.current.lost = sighting;
    [this.value, this.current] = [null, undefined];
  }

  see(sent: Sent): void {
    const { current, key } = this;
    const write = sent.event.writes.find((one) => one.key === key);
    const change = write ? ownershipChange(this.value, write.value) : "none";
    if (write) this.value = write.value;
    if (change === "taken" && write?.value && !this.isOwnUpdate(sent, tokenIn(write.value))) {
      this.take(sent, tokenIn(write.value));
      return;
    }

    const releases = change === "released" || deletes(sent.event, key);
    const by =
      change === "taken"
        ? current
        : (this.byToken(sent) ?? (releases ? this.releaser(sent) : this.asker(sent)));
    by?.commands.push(sent);
    // A script that finds the lock gone deletes nothing, but its sender is done with the lock all the same.
    if (by && (releases || (by.lost && isScript(sent.event.command)))) {
      by.release = sent;
      this.checked.delete(by);
    }
    if (change !== "released") return;
    if (current && by !== current) current.lost = sent;
    this.current = undefined;
  }

  private take(take: Sent, token: string): void {
    const before = this.holders.at(-1);
    if (this.current) this.current.lost = take;
    if (before?.lost) before.successor = take;
    this.current = { take, token, commands: [take] };
    this.holders.push(this.current);
  }

  /** A holder may store something new in its lock, such as a later deadline or its progress. */
  private isOwnUpdate(sent: Sent, value: string): boolean {
    const { command } = sent.event;
    if (!this.current) return false;
    if (isScript(command) || hasOption(command, "XX") || !/^P?SET(EX)?$/.test(nameOf(command))) return true;
    return this.takenIfAbsent && (sameConnection(sent, this.current.take) || !looksUnique(value));
  }

  /** A command that checks ownership carries its sender's token. One that tries to take the lock is no holder's. */
  private byToken({ event }: Sent): Holder | undefined {
    const [first] = exchangesOf(event);
    const tries = event.writes.length === 0 && first && /^(SET|EXISTS)/.test(nameOf(first.command));
    if (tries) return undefined;
    const words = event.command.slice(isScript(event.command) ? 3 + Number(event.command[2]) : 2);
    return this.holders.findLast(({ token, release, lost }) => (lost || !release) && words.includes(token));
  }

  private get dispossessed(): Holder[] {
    return this.holders.filter(({ lost, release }) => lost && !release);
  }

  private releaser(sent: Sent): Holder | undefined {
    const { current, dispossessed } = this;
    const onConnection = (holder: Holder) => sameConnection(holder.take, sent);
    const own = this.byThreads && !(current && onConnection(current)) && dispossessed.findLast(onConnection);
    const checked =
      !(current && this.checked.has(current)) && dispossessed.find((one) => this.checked.has(one));
    if (own || checked || !current) return own || checked || dispossessed[0];
    const failed = this.failedBefore(sent, current);
    if (!failed) return current;
    this.links.push([failed, sent]);
    return undefined;
  }

  /**
   * Finds a thread that failed to take the lock and deleted it all the same. It shows only once there are more
   * releases than holders, and one of the later releases comes over the holder's own connection.
   */
  private failedBefore(sent: Sent, holder: Holder): Sent | undefined {
    if (!this.byThreads || sameConnection(holder.take, sent)) return undefined;
    const at = this.commands.indexOf(sent);
    const later = this.commands.slice(at + 1).filter(({ event }) => deletes(event, this.key));
    const surplus = later.some(({ event }) => event.writes.length === 0);
    if (!surplus || !later.some((one) => sameConnection(one, holder.take))) return undefined;
    const last = this.commands.slice(0, at).findLast((one) => sameConnection(one, sent));
    return last?.event.writes.length === 0 && setsIfAbsent(last.event.command) ? last : undefined;
  }

  /** Whose a GET or an EXPIRE is. Before a release, a GET is the holder checking its token. */
  private asker(sent: Sent): Holder | undefined {
    const { current } = this;
    const name = nameOf(sent.event.command);
    if (name !== "GET" && !/^P?EXPIRE/.test(name)) return undefined;
    const onConnection = ({ take }: Holder) => sameConnection(take, sent);
    if (this.byThreads && !(current && onConnection(current)))
      return this.dispossessed.findLast(onConnection);
    if (name !== "GET") return current;
    if (this.isPolled || (current && this.checked.has(current))) return undefined;
    if (current) this.checked.add(current);
    return current;
  }
}

/** How each of the locks was used. */
export function lockUsesOf(locks: ReadonlySet<string>, sightings: readonly Sighting[]): LockUse[] {
  const byLock = new Map<string, Sighting[]>();
  for (const sighting of sightings) {
    const { event } = sighting;
    const changed =
      event.kind === "found" ? event.writes.map(({ key }) => key) : "key" in event ? [event.key] : [];
    for (const key of event.kind === "command" ? keysTouched(event) : changed)
      if (locks.has(key)) seriesOf(byLock, key).push(sighting);
  }
  return [...byLock].map(([key, relevant]) => {
    const attribution = new Attribution(key, relevant.filter(isSent));
    for (const sighting of relevant) {
      if (isSent(sighting)) attribution.see(sighting);
      else attribution.vanish(sighting);
    }
    return attribution;
  });
}
