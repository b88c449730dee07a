import type { Value } from "./event.ts";

export function isLock(locks: readonly string[], key: string): boolean {
  return locks.some((lock) => (lock.endsWith("*") ? key.startsWith(lock.slice(0, -1)) : key === lock));
}

/** Tells apart the same key on different nodes. */
export function lockId(node: number, key: string): string {
  return `${node}:${key}`;
}

export function keyOfLock(id: string): string {
  return id.slice(id.indexOf(":") + 1);
}

/** A thread owns a lock key from when it creates it, or replaces its string, until the key is gone. */
export function ownershipChange(before: Value | null, after: Value | null): "taken" | "released" | "none" {
  if (!after) return before ? "released" : "none";
  if (!before) return "taken";
  return after.type === "string" && after.value !== before.value ? "taken" : "none";
}

/** The threads on a cycle of waiting through `first`, starting with it, if there is one. */
export function waitingCycle(
  first: number,
  waitsFor: (thread: number) => readonly number[],
): number[] | undefined {
  const seen = new Set<number>();
  const extend = (path: number[], last: number): number[] | undefined => {
    for (const next of waitsFor(last)) {
      if (next === first) return path;
      if (seen.has(next)) continue;
      seen.add(next);
      const cycle = extend([...path, next], next);
      if (cycle) return cycle;
    }
    return undefined;
  };
  return extend([first], first);
}
