import { transform } from "sucrase";
import { markCalls } from "./mark-calls.ts";

/** Strips the types from a module and marks its calls for `takePlace`. Every line keeps its number. */
export function markLines(source: string, file?: string): string {
  const code = transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  return markCalls(code, ({ line }) => ({ line, file }));
}
