import type { Blocked } from "./blocked.ts";
import type { Database } from "./database.ts";
import { type Executed, execute } from "./execute.ts";
import { NEW_SESSION } from "./session.ts";

/**
 * Serves blocked clients as Redis does, straight after the command, script or transaction that wrote `writes`:
 * key by key, the longest waiting first. `waiters` is in order of arrival. Each one that is served is yielded
 * with the result of its command, which has just changed `db`.
 */
export function* serveWaiters<Waiter extends Blocked>(
  db: Database,
  waiters: Iterable<Waiter>,
  writes: readonly string[],
): Generator<[Waiter, Executed]> {
  const waiting = new Set(waiters);
  const readyKeys = [...writes];
  for (const key of readyKeys) {
    for (const waiter of waiting) {
      if (!waiter.keys.includes(key) || !isWoken(waiter, db.get(key)?.stored.type)) continue;
      const executed = execute(db, NEW_SESSION, waiter.command);
      if (executed.blocked) continue;
      waiting.delete(waiter);
      // A BLMOVE that is served pushes to another list, which may have waiters of its own.
      readyKeys.push(...executed.writes.filter((written) => written !== key));
      yield [waiter, executed];
    }
  }
}

/** A key of another type wakes nobody, except that a group's reader is told when its stream is gone. */
function isWoken({ type, command }: Blocked, stored: string | undefined): boolean {
  return stored === type || command[0]?.toUpperCase() === "XREADGROUP";
}
