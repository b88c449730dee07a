import { InputError } from "../../scenario/errors.ts";
import { type Language, translator } from "../../text/catalog.ts";
import { en } from "./messages.en.ts";
import { zh } from "./messages.zh.ts";

type Details = Readonly<Record<string, string | number>>;

/** A file that cannot be opened as a trace. Its `message` is in English. */
export class TraceFileError extends InputError {
  override readonly name = "TraceFileError";

  constructor(
    readonly reason: keyof typeof en,
    private readonly details: Details = {},
  ) {
    super(translator({ en, zh }, "en")(reason, details));
  }

  inLanguage(language: Language): string {
    return translator({ en, zh }, language)(this.reason, this.details);
  }
}
