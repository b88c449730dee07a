import { messageOf } from "../../engine/scenario/errors.ts";

/** Splits off the "(line N)" that ends an error in edited code. */
export function placed(error: unknown): { readonly message: string; readonly line?: number } {
  const [, message, line] = /^([\s\S]*) \(line (\d+)\)$/.exec(messageOf(error)) ?? [];
  return message ? { message, line: Number(line) } : { message: messageOf(error) };
}
