import * as z from "zod/mini";
import { messageOf } from "../../engine/scenario/errors.ts";
import { type Request, requestIdSchema, requestSchema } from "../wire/requests.ts";
import type { ResponseOf } from "../wire/responses.ts";

const english = z.locales.en().localeError;
const identified = z.object({ id: requestIdSchema });

/** Parses a message into a request, or returns the error response that says what is wrong with it. */
export function readRequest(text: string): Request | ResponseOf<"error"> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return { type: "error", code: "bad-message", message: `The message is not JSON: ${messageOf(error)}` };
  }
  const parsed = requestSchema.safeParse(json, { error: english });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : (issue?.path ?? []);
  const field = z.core.toDotPath(path).slice(0, 200);
  const message = issue?.message.slice(0, 200) ?? "";
  return {
    type: "error",
    ...identified.safeParse(json).data,
    code: "bad-message",
    ...(field ? { field, message: `${field}: ${message}` } : { message }),
  };
}
