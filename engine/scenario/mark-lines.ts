import { transform } from "sucrase";
import { markCalls } from "./mark-calls.ts";
import { markPromises } from "./mark-promises.ts";

/** Strips the types from a module and marks its calls and its promises. Every line keeps its number. */
export function markLines(source: string, file?: string): string {
  const code = transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  return markPromises(markCalls(code, ({ line }) => ({ line, file })));
}
