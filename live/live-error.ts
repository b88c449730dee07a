import { InputError } from "../engine/scenario/errors.ts";
import type { ErrorCode } from "./error-codes.ts";

/** A run failed for a reason outside its scenario. It says nothing about the scenario's verdict. */
export class LiveError extends InputError {
  override readonly name = "LiveError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

/** Whether the run was cut short, which makes it incomplete rather than failed. */
export function isLimit(error: unknown): error is LiveError {
  return error instanceof LiveError && (error.code === "too-long" || error.code === "too-many-events");
}
