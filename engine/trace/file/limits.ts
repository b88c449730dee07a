export const MAX_TRACE_BYTES = 64 * 1024 * 1024;
/** Arrays and objects inside one another. */
export const MAX_NESTING = 64;
/** Arrays and objects in all: `[[],[],…]` takes far more memory than text. */
export const MAX_CONTAINERS = 4_000_000;
export const MAX_TRACE_THREADS = 10_000;
export const MAX_TRACE_NODES = 100;
/** Each one is a new version of every key on its node. */
export const MAX_CLOCK_JUMPS = 100;
