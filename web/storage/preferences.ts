import * as z from "zod/mini";
import { LANGUAGES } from "../../engine/text/catalog.ts";
import { createStored } from "./stored.ts";

/** What is absent follows the browser. */
export const preferencesSchema = z.object({
  version: z.literal(1),
  language: z.optional(z.enum(LANGUAGES)),
  theme: z.optional(z.enum(["light", "dark"])),
});

export const preferences = createStored("racelab.preferences", preferencesSchema, { version: 1 });
