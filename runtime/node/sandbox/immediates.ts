/**
 * An immediate takes no time. As a timer it would wait until no other thread can act, which would hide
 * schedules. So it runs once promises and ticks have drained, still within the host's `drainMicrotasks()`.
 */
import type { Sandbox } from "./sandbox.ts";

type Callback = (...values: unknown[]) => unknown;

const MAX_WITHOUT_INPUT = 100_000;

export function immediates(sandbox: Sandbox) {
  const waiting = new Map<object, () => unknown>();
  let scheduled = false;
  let ticks = 0;
  let streak = { inputs: 0, length: 0 };

  // A tick that a microtask queues runs only after every other microtask.
  const schedule = () => {
    if (!scheduled) queueMicrotask(() => process.nextTick(runOldest, ticks));
    scheduled = true;
  };

  const runOldest = (ticksAhead: number) => {
    scheduled = false;
    if (streak.inputs !== sandbox.inputs) streak = { inputs: sandbox.inputs, length: 0 };
    if (++streak.length > MAX_WITHOUT_INPUT) {
      sandbox.report("The code spins on setImmediate, which lets no reply or time pass. Wait with a timer.");
      return;
    }
    const [oldest] = waiting;
    if (oldest && ticksAhead + ticks === 0) {
      waiting.delete(oldest[0]);
      sandbox.guard(oldest[1]);
    }
    if (waiting.size > 0) schedule();
  };

  return {
    setImmediate(this: unknown, callback: Callback, ...values: unknown[]): object {
      const handle: object = { ref: () => handle, unref: () => handle, hasRef: () => true };
      waiting.set(handle, () => callback(...values));
      schedule();
      return handle;
    },
    clearImmediate: (handle: object) => void waiting.delete(handle),
    nextTick(callback: Callback, ...values: unknown[]): void {
      const { place } = sandbox;
      ticks++;
      process.nextTick(() => {
        ticks--;
        // A client connects in a tick, and a refusal should name the line that made the client.
        const reached = sandbox.place;
        sandbox.place = place;
        sandbox.guard(() => callback(...values));
        if (sandbox.place === place) sandbox.place = reached;
      });
    },
  };
}
