import { InputError } from "../../engine/scenario/errors.ts";

export type LinkFault = "damaged" | "unreadable" | "oversized" | "version" | "misfit" | "changed";

/** A link's schedule cannot be opened. The page words the cause from `fault` and `values`. */
export class LinkError extends InputError {
  override readonly name = "LinkError";

  constructor(
    readonly fault: LinkFault,
    readonly values: Readonly<Record<string, string | number>> = {},
  ) {
    super(`The link cannot be opened: ${fault}`);
  }
}
