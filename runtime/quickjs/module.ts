/** The name of the edited file: in stack traces, in traces and as a download. */
export const FILE_NAME = "scenario.ts";

export const MAX_CODE_LENGTH = 100_000;

/** What `compile` makes of the edited code. Given a run's global object, it gives the module's body. */
export type Module = (
  globals: object,
) => (exports: object, require: (name: string) => unknown) => Promise<void>;
