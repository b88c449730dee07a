/** The user's input is at fault, and the message names the cause: exit code 2 in the CLI. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** The scenario does something that cannot be run or searched soundly. */
export class RefusedError extends InputError {
  override readonly name = "RefusedError";
}

export function messageOf(error: unknown): string {
  return typeof error === "object" && error !== null && "message" in error
    ? String(error.message)
    : String(error);
}
