import * as z from "zod/mini";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import { DiskError } from "../../live/backends/disk.ts";
import type { Refusal } from "../wire/room-responses.ts";

/** A request that a room turns down. The page shows its own text for `reason`; the message is for other clients. */
export class Refused extends Error {
  override readonly name = "Refused";
  readonly reason: Refusal;

  constructor(reason: Refusal, message: string) {
    super(message);
    this.reason = reason;
  }
}

export const noRoom = () => new Refused("no-room", "There is no such room.");
export const removed = () => new Refused("removed", "The teacher has removed you from this room.");
export const over = () => new Refused("over", "That activity is over.");

const english = z.locales.en().localeError;

export function parse<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value, { error: english });
  if (!error) return data;
  const [issue] = error.issues;
  throw new Refused("invalid", `${issue?.path.join(".") || "message"}: ${issue?.message}`.slice(0, 200));
}

/** Anything but bad input is Redis or the server failing, and worth another try. */
export function refusalOf(error: unknown): { reason: Refusal; detail: string } {
  const detail = messageOf(error);
  if (error instanceof Refused) return { reason: error.reason, detail };
  // MISCONF is how a Redis that others run says that it cannot write to its disk.
  if (error instanceof DiskError || detail.startsWith("MISCONF")) return { reason: "disk-full", detail };
  return { reason: error instanceof InputError ? "invalid" : "unavailable", detail };
}
