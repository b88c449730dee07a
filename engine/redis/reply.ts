/** A command as Redis receives it: the name, then its arguments. Each string holds bytes, as bytes.ts explains. */
export type Command = readonly string[];

/** A reply in the shape that RESP2 gives it, as JSON. A status is a string like any other. */
export type Reply =
  | null
  | number
  | string
  | { readonly error: string }
  /** The digits of an integer that is too large for a JavaScript number. */
  | { readonly integer: string }
  | readonly Reply[];

export function isError(reply: Reply): reply is { readonly error: string } {
  return typeof reply === "object" && reply !== null && "error" in reply;
}

export function isList(reply: Reply | undefined): reply is readonly Reply[] {
  return Array.isArray(reply);
}

export function integerReply(value: bigint | string): Reply {
  return Number.isSafeInteger(Number(value)) ? Number(value) : { integer: String(value) };
}
