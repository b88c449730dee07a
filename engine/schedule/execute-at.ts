import { type Executed, execute } from "../redis/execute.ts";
import { RefusedError } from "../scenario/errors.ts";
import type { Place } from "../trace/event.ts";

/** Runs a command on the model. If the model refuses it, the error says where in the code it was sent. */
export function executeAt(place: Place | undefined, ...call: Parameters<typeof execute>): Executed {
  try {
    return execute(...call);
  } catch (error) {
    if (error instanceof RefusedError && place)
      error.message += place.file ? ` (${place.file}:${place.line})` : ` (line ${place.line})`;
    throw error;
  }
}
