export const MAX_TRACE_BYTES = 64 * 1024 * 1024;
/** How deeply arrays and objects may be nested. */
export const MAX_NESTING = 64;
/** How many arrays and objects a file may hold. Parsed, `[[],[],…]` takes far more memory than its text. */
export const MAX_CONTAINERS = 4_000_000;
export const MAX_TRACE_THREADS = 10_000;
export const MAX_TRACE_NODES = 100;
/** Clock jumps are limited because the analysis stores a new version of every key on the node for each one. */
export const MAX_CLOCK_JUMPS = 100;
