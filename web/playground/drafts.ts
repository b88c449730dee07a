import * as z from "zod/mini";
import { createStored } from "../storage/stored.ts";

export const draftsSchema = z.object({
  version: z.literal(1),
  /** By starting point: "blank", "<lesson>/<variant>" or "exercise/<lesson>". */
  code: z.record(z.string(), z.string()),
});

export const drafts = createStored("racelab.drafts", draftsSchema, { version: 1, code: {} });

export function saveDraft(start: string, code: string): void {
  const stored = drafts.get();
  drafts.set({ ...stored, code: { ...stored.code, [start]: code } });
}
