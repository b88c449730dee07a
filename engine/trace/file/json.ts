import { messageOf } from "../../scenario/errors.ts";
import { TraceFileError } from "./error.ts";
import { MAX_CONTAINERS, MAX_NESTING, MAX_TRACE_BYTES } from "./limits.ts";

/** Refuses a file by its size on disk, so that it need not be read. */
export function checkTraceSize(bytes: number): void {
  if (bytes > MAX_TRACE_BYTES) throw new TraceFileError("tooLarge", { megabytes: MAX_TRACE_BYTES / 2 ** 20 });
}

/** Measures the text before anything is built from it. */
function checkShape(text: string): void {
  let depth = 0;
  let containers = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (++depth > MAX_NESTING) throw new TraceFileError("tooDeep", { limit: MAX_NESTING });
      if (++containers > MAX_CONTAINERS)
        throw new TraceFileError("tooMany", { what: "other", limit: MAX_CONTAINERS });
    }
  }
}

export function readJson(raw: string): unknown {
  checkTraceSize(raw.length);
  // `trim` also removes a byte order mark.
  const text = raw.trim();
  if (!text) throw new TraceFileError("empty");
  if (text.includes("\0")) throw new TraceFileError("notUtf8");
  checkShape(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new TraceFileError("notJson", { detail: messageOf(error) });
  }
}
