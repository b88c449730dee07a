/** The name of the edited file: in stack traces, in traces and as a download. */
export const FILE_NAME = "scenario.ts";

export const MAX_CODE_LENGTH = 100_000;

/** What `compile` makes of the edited code. Given a run's global object, it gives the module's body. */
export type Module = (
  globals: object,
) => (exports: object, require: (name: string) => unknown) => Promise<void>;

/** An error in the edited code carries its line at the end of its message, because only text leaves the sandbox. */
export const withLine = (message: string, line: number | string | undefined) =>
  line ? `${message} (line ${line})` : message;

export function splitLine(text: string): { readonly message: string; readonly line?: number } {
  const [, message, line] = /^([\s\S]*) \(line (\d+)\)$/.exec(text) ?? [];
  return message === undefined ? { message: text } : { message, line: Number(line) };
}
