import type { Host } from "./host.ts";
import type { SectionStorage } from "./tasks.ts";

type Believe = <T>(lock: string, section: () => Promise<T>) => Promise<T>;

/** A thread's `holding` and `waiting`. */
export function beliefs(host: Host, storage: SectionStorage): { holding: Believe; waiting: Believe } {
  const outermost = new Map<string, object>();

  async function believe<T>(belief: "holding" | "waiting", lock: string, section: () => Promise<T>) {
    host.note({ kind: "belief", belief, lock, active: true });
    try {
      return await (belief === "holding" && host.interruptibly ? host.interruptibly(section) : section());
    } finally {
      host.note({ kind: "belief", belief, lock, active: false });
    }
  }

  /** A section that begins within another for the same lock is one holder coming in again. Any other is a rival. */
  async function hold<T>(lock: string, section: () => Promise<T>) {
    const within = storage.getStore() ?? [];
    const open = outermost.get(lock);
    if (open) {
      if (!within.includes(open)) host.fail(new Error(`two of its tasks were both inside "${lock}"`));
      return believe("holding", lock, section);
    }
    const holder = {};
    outermost.set(lock, holder);
    try {
      return await storage.run([...within, holder], () => believe("holding", lock, section));
    } finally {
      outermost.delete(lock);
    }
  }

  return {
    holding: (lock, section) => hold(String(lock), section),
    waiting: (lock, wait) => believe("waiting", String(lock), wait),
  };
}
