import type { Host } from "../../../engine/scenario/host.ts";
import { PLACE_MARK } from "../../../engine/scenario/place.ts";
import { observed } from "../../../engine/scenario/tasks.ts";
import { lazyGlobal, SCOPE, VIRTUAL_GLOBALS } from "../../globals/global-object.ts";
import { Scope } from "../../globals/scope.ts";

/** Browsers or Node have these and QuickJS does not. A ReferenceError would make correct code "broken". */
const MISSING =
  `AbortController AbortSignal Atomics Blob Buffer DOMException Event EventTarget Intl TextDecoder
  TextEncoder URL URLSearchParams WebAssembly WebSocket XMLHttpRequest atob btoa clearImmediate document fetch
  global indexedDB localStorage navigator process setImmediate structuredClone window`.split(/\s+/);

export class GuestScope extends Scope {
  constructor(readonly host: Host) {
    super();
  }

  override guard(callback: () => unknown): void {
    super.guard(() => observed(callback()));
  }
}

/** Makes each missing global a refusal. `running` gives the host of the thread that is running. */
export function refuseMissingGlobals(running: () => Host): void {
  for (const name of MISSING) {
    const reason = `The playground has no "${name}". Download the file and run it with the CLI.`;
    Object.defineProperty(globalThis, name, { get: () => new GuestScope(running()).refuse(reason) });
  }
}

let place: unknown;
// An accessor can still be set once the real global object is frozen.
Object.defineProperty(globalThis, PLACE_MARK, { get: () => place, set: (marked) => (place = marked) });

export const GLOBALS_PROTOTYPE: object = Object.create(
  globalThis,
  Object.fromEntries(Object.entries(VIRTUAL_GLOBALS).map(([name, make]) => [name, lazyGlobal(name, make)])),
);

export function globals(scope: Scope): object {
  return Object.create(GLOBALS_PROTOTYPE, { [SCOPE]: { value: scope } });
}
