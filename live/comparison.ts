import * as z from "zod/mini";
import { replySchema } from "../engine/trace/event.ts";

const count = z.int().check(z.gte(0));
const list = <T extends z.ZodMiniType>(item: T) => z.readonly(z.array(item));

/** Redis did not answer as the model did. The trace always holds Redis's reply. */
export const differenceSchema = z.object({
  phase: z.enum(["setup", "threads", "ending"]),
  /** The event, in the `threads` phase. */
  seq: z.optional(count),
  command: list(z.string()),
  expected: replySchema,
  actual: replySchema,
});

export const comparisonSchema = z.object({
  /**
   * Only `confirmed` keeps the recorded verdict; the others make it "incomplete". `expired-early`: a key ran
   * out before its turn, because the machine was slow.
   */
  status: z.enum(["confirmed", "differs", "expired-early"]),
  /** How many replies were compared. */
  compared: count,
});

export type Difference = z.infer<typeof differenceSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
