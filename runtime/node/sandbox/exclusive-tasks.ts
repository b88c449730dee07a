import type { Host } from "../../../engine/scenario/host.ts";
import { frames, type Sandbox } from "./sandbox.ts";

/**
 * The run's host, on which two tasks of one thread may not be inside `holding` for the same lock. A section
 * that begins within another is the same holder coming in again, which only the run's frame can tell.
 */
export function withExclusiveTasks(sandbox: Sandbox): Host {
  const { host } = sandbox;
  const outermost = new Map<string, object>();
  return {
    ...host,
    async interruptibly(section, lock) {
      const locals = frames.getStore()?.locals;
      const rival = outermost.get(lock);
      if (rival) {
        if (!locals?.has(rival)) host.fail(new Error(`two of its tasks were both inside "${lock}"`));
        return host.interruptibly(section, lock);
      }
      const holder = {};
      outermost.set(lock, holder);
      const frame = { sandbox, locals: new Map(locals).set(holder, true) };
      try {
        return await frames.run(frame, () => host.interruptibly(section, lock));
      } finally {
        outermost.delete(lock);
      }
    },
  };
}
