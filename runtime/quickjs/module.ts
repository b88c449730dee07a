import type { StateWatch } from "../../engine/scenario/module-state/watch.ts";

/** The name of the edited file: in stack traces, in traces and as a download. */
export const FILE_NAME = "scenario.ts";

export const MAX_CODE_LENGTH = 100_000;

/** The name under which a compiled module hands over a promise that nothing awaits. */
export const FLOATING = "__racelabFloating";

/** What `compile` makes of the edited code. */
export type Module = (
  exports: object,
  require: (name: string) => unknown,
  ownGlobals: object,
  floating: (value: unknown) => unknown,
  watch: StateWatch,
) => Promise<void>;
