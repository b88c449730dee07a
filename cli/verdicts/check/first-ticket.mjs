// broken
// The threads act alike, but the check expects thread 0 to draw the first ticket.
export default {
  threads: 6,
  thread: ({ redis }) => redis.incr("ticket"),
  check: ({ results: [first] }) => (first.value === 6 ? "thread 0 was served last" : undefined),
};
