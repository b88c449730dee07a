// broken --faults none
// Two random bytes are too few for an id.
import { randomBytes } from "node:crypto";

export default {
  thread: ({ redis, id }) => redis.hset("uploads", randomBytes(2).toString("hex"), id),
  check: async ({ redis, threads }) =>
    (await redis.hlen("uploads")) < threads ? "an upload was lost" : null,
};
