import * as z from "zod/mini";
import { createStored } from "../storage/stored.ts";

export const draftsSchema = z.object({
  version: z.literal(1),
  /** By starting point: "blank", "<lesson>/<variant>" or "exercise/<lesson>". */
  code: z.record(z.string(), z.string()),
});

export const drafts = createStored("racelab.drafts", draftsSchema, { version: 1, code: {} });

/** Returns whether the browser stored it. */
export function saveDraft(start: string, code: string): boolean {
  const stored = drafts.get();
  return drafts.set({ ...stored, code: { ...stored.code, [start]: code } });
}
