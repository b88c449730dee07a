import * as z from "zod/mini";
import { resultSchema } from "./event.ts";

const count = z.int().check(z.gte(0));
const list = <T extends z.ZodMiniType>(item: T) => z.readonly(z.array(item));

/** What a search learned of a real program: its trees as one flat list, in which a node comes before its children. */
export const learnedSchema = z.object({
  /** The budget of the search that learned it. */
  faults: z.record(z.string(), count),
  /** Each thread's root, or one for them all. */
  roots: list(count),
  nodes: list(
    z.object({
      sends: list(z.object({ connection: count.check(z.lte(1000)), commands: list(list(z.string())) })),
      afterMs: z.number(),
      result: z.optional(resultSchema),
      silent: z.optional(z.literal(true)),
      newTokens: list(count),
      polls: z.optional(z.literal(true)),
      repeats: z.optional(count),
      next: list(z.tuple([z.string(), count])),
    }),
  ),
});

export type Learned = z.infer<typeof learnedSchema>;
