import { InputError } from "../../engine/scenario/errors.ts";

export type LinkFault = "damaged" | "unreadable" | "oversized" | "version" | "misfit" | "changed";

/** A link's schedule cannot be opened. `fault` is the key of the message to show, and `values` fill it in. */
export class LinkError extends InputError {
  override readonly name = "LinkError";

  constructor(
    readonly fault: LinkFault,
    readonly values: Readonly<Record<string, string | number>> = {},
  ) {
    super(`The link cannot be opened: ${fault}`);
  }
}
