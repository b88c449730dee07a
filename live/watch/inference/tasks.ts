/** Groups commands into tasks: the commands that one thread sent for one piece of work. */
import { isScript, nameOf, scriptArguments } from "../../../engine/trace/analysis/commands.ts";
import { seriesOf } from "../../../engine/trace/analysis/series.ts";
import { type Holder, type LockUse, looksUnique } from "./holders.ts";
import { keysTouched } from "./lock-keys.ts";
import { type Sent, sameConnection } from "./sighting.ts";

/** Times are by `performance.now`. */
export interface Task {
  readonly commands: Sent[];
  from: number;
  until: number;
}

class Tasks {
  private readonly of: Map<Sent, Task>;

  constructor(commands: readonly Sent[]) {
    const alone = (sent: Sent) => ({
      commands: [sent],
      from: sent.item.arrivedAt,
      until: sent.item.answeredAt,
    });
    this.of = new Map(commands.map((sent) => [sent, alone(sent)]));
  }

  get all(): Task[] {
    return [...new Set(this.of.values())].sort((a, b) => a.from - b.from);
  }

  get(sent: Sent): Task {
    return this.of.get(sent) as Task;
  }

  join(commands: readonly Sent[]): void {
    const [kept, ...others] = [...new Set(commands.map((sent) => this.get(sent)))].sort(
      (a, b) => b.commands.length - a.commands.length,
    );
    if (!kept) return;
    for (const other of others) {
      kept.commands.push(...other.commands);
      kept.from = Math.min(kept.from, other.from);
      kept.until = Math.max(kept.until, other.until);
      for (const sent of other.commands) this.of.set(sent, kept);
    }
  }
}

/** Commands on locks that carry the same token. A token that several holders use at once names a process instead. */
function byToken(onLocks: readonly Sent[], holders: readonly Holder[]): Sent[][] {
  const groups = new Map<string, Sent[]>();
  const held = new Set(holders.map(({ token }) => token));
  for (const sent of onLocks) {
    const { command } = sent.event;
    const words = isScript(command)
      ? scriptArguments(command)
      : command.slice(2).filter(() => /SET/.test(nameOf(command)));
    const token = words.find((word) => held.has(word)) ?? words.find(looksUnique);
    if (token !== undefined) seriesOf(groups, token).push(sent);
  }
  const users = new Map<string, Holder[]>();
  for (const holder of holders) seriesOf(users, holder.token).push(holder);
  const isShared = (token: string, group: readonly Sent[]) => {
    const all = users.get(token) ?? [];
    const own = new Set(all.flatMap(({ commands }) => commands));
    const during = ({ event }: Sent) =>
      all.some(
        ({ take, release, lost }) =>
          take.event.seq < event.seq && event.seq < ((release ?? lost)?.event.seq ?? Infinity),
      );
    if (
      all.length > 1 &&
      (!looksUnique(token) || all.some(({ lost, release }, at) => lost && !release && at < all.length - 1))
    )
      return true;
    const isRival = (sent: Sent) => all.some(({ take }) => take === sent) || !own.has(sent);
    return group.some((sent) => isRival(sent) && during(sent));
  };
  return [...groups].filter(([token, group]) => !isShared(token, group)).map(([, group]) => group);
}

/** From WATCH to EXEC, a connection is one thread's. */
function byWatch(commands: readonly Sent[]): Sent[][] {
  const watching = new Map<number, Sent[]>();
  const groups: Sent[][] = [];
  for (const sent of commands) {
    const [name, { connection }] = [nameOf(sent.event.command), sent.item];
    if (name === "WATCH" && !watching.has(connection)) groups.push(seriesOf(watching, connection));
    watching.get(connection)?.push(sent);
    if (/^(EXEC|DISCARD|UNWATCH)$/.test(name)) watching.delete(connection);
  }
  return groups;
}

/** A command whose reply was lost, and the same command sent again over a new connection. */
export function resendings(commands: readonly Sent[]): [first: Sent, again: Sent][] {
  const text = ({ item }: Sent) => JSON.stringify(item.commands);
  return commands.flatMap((first, at) => {
    if (!first.event.replyLost) return [];
    const older = new Set(commands.slice(0, at + 1).map(({ item }) => item.connection));
    const isAgain = (one: Sent) =>
      !older.has(one.item.connection) &&
      one.item.arrivedAt > first.item.answeredAt &&
      text(one) === text(first);
    const again = commands.slice(at + 1).find(isAgain);
    return again ? [[first, again]] : [];
  });
}

/** Work that was done between a holder's taking and releasing is taken for its own, one piece at a time. */
function joinGuardedWork(tasks: Tasks, holders: readonly Holder[], onLocks: ReadonlySet<Sent>): void {
  const crosses = ({ commands }: Task) => commands.some((sent) => !sameConnection(sent, commands[0] as Sent));
  const pooled = tasks.all.some(crosses);
  const endOf = ({ release, lost, successor }: Holder) =>
    release?.item.arrivedAt ?? (successor ?? lost)?.item.sentAt ?? Infinity;
  const busyUntil = new Map(holders.map((holder) => [holder, holder.take.item.answeredAt]));
  for (const { commands, from, until } of tasks.all) {
    const [first] = commands;
    if (!first || commands.some((sent) => onLocks.has(sent))) continue;
    const free = holders
      .filter(
        (holder) => (busyUntil.get(holder) ?? 0) <= from && (holder.release ? until : from) <= endOf(holder),
      )
      .sort((a, b) => endOf(a) - endOf(b) || 0);
    const holder = free.find(({ take }) => sameConnection(take, first)) ?? (pooled ? free[0] : undefined);
    if (!holder) continue;
    busyUntil.set(holder, until);
    tasks.join([holder.take, first]);
  }
}

/** The tasks, in the order in which they began. Each of `groups` is known to be one thread's. */
export function tasksOf(
  commands: readonly Sent[],
  locks: ReadonlySet<string>,
  uses: readonly LockUse[],
  groups: readonly (readonly Sent[])[],
): Task[] {
  const tasks = new Tasks(commands);
  const holders = uses.flatMap((use) => use.holders);
  const onLocks = commands.filter(({ event }) => [...keysTouched(event)].some((key) => locks.has(key)));
  const ofLocks = [...holders.map((holder) => holder.commands), ...uses.flatMap(({ links }) => links)];
  for (const group of [...groups, ...ofLocks, ...byToken(onLocks, holders), ...byWatch(commands)])
    tasks.join(group);
  joinGuardedWork(tasks, holders, new Set(onLocks));
  // A holder that never lets go keeps its lane, at least until somebody else has the lock.
  for (const { take, release, successor } of holders) {
    const task = tasks.get(take);
    if (!release) task.until = Math.max(task.until, successor?.item.answeredAt ?? Infinity);
  }
  return tasks.all;
}
