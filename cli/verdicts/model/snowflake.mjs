// holds
// IDs made of a timestamp and a counter need 53 bits, and come back as hexadecimal text.
const NEXT = `
  local sequence = redis.call("INCR", KEYS[1]) % 4096
  return ("%x"):format(tonumber(ARGV[1], 16) * 4096 + sequence)`;

export default {
  thread: ({ redis }) => redis.eval(NEXT, 1, "sequence", Date.now().toString(16)),
  check({ results }) {
    const ids = results.filter(({ status }) => status === "returned").map(({ value }) => value);
    if (new Set(ids).size < ids.length) return "two equal IDs";
  },
};
