// holds --faults none
// A lease packed with `struct`, as Redisson packs its values. Its deadline needs more than 32 bits.
const ACQUIRE = `
  local lease = redis.call("GET", KEYS[1])
  if lease and struct.unpack("Lc0", lease:sub(9)) and struct.unpack("L", lease) > tonumber(ARGV[1]) then return 0 end
  redis.call("SET", KEYS[1], struct.pack("LLc0", ARGV[1] + 86400000, #ARGV[2], ARGV[2]))
  return 1`;

export default {
  thread: ({ redis, token }) => redis.eval(ACQUIRE, 1, "lease", Date.now(), token()),
  check: ({ results }) => (results.filter(({ value }) => value).length > 1 ? "two holders" : undefined),
};
