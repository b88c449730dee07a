/** A command as Redis receives it: the name, then its arguments. */
export type Command = readonly string[];

/** A reply as ioredis shapes it over RESP2, with errors as data so that it survives JSON. */
export type Reply = null | number | string | { readonly error: string } | readonly Reply[];

export function isError(reply: Reply): reply is { readonly error: string } {
  return typeof reply === "object" && reply !== null && "error" in reply;
}
