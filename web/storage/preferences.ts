import { LANGUAGES, type Language } from "../../engine/text/catalog.ts";
import { createStored } from "./stored.ts";

const THEMES = ["light", "dark"] as const;

/** A preference that is not set follows the browser's own setting. */
interface Preferences {
  readonly version: 1;
  readonly language?: Language | undefined;
  readonly theme?: (typeof THEMES)[number] | undefined;
}

/** This is parsed by hand, because nothing else in the first page load needs zod. */
export const preferencesSchema = {
  parse(stored: unknown): Preferences {
    const { language, theme }: Record<string, unknown> = Object(stored);
    return {
      version: 1,
      language: LANGUAGES.find((each) => each === language),
      theme: THEMES.find((each) => each === theme),
    };
  },
};

export const preferences = createStored("racelab.preferences", preferencesSchema, { version: 1 });
