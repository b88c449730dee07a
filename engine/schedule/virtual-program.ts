import type { Runnable } from "../scenario/host.ts";
import type { Program } from "./program.ts";
import { VirtualThread } from "./virtual-thread.ts";

/** `settle` resolves once every promise that can make progress has done so: after a macrotask. */
export function virtualProgram(runnable: Runnable, settle: () => Promise<unknown>): Program {
  return {
    subject: runnable.subject,
    spawn(role, identity) {
      const thread = new VirtualThread(identity, async (host) => runnable.run(role, host));
      return {
        async feed(input, now) {
          thread.receive(input, now);
          await settle();
          return thread.view();
        },
        dispose() {},
      };
    },
  };
}
