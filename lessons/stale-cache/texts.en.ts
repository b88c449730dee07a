import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "A slow reader puts the old value back into a cache that the writer has just cleared.",
  button: "Read and update",
  question:
    "T1 updates the source and deletes the cached copy. The others read, and fill the cache on a miss. What is in the cache when all have finished?",
  choices: {
    holds: "The new value, or nothing",
    broken: "The old value",
  },
  challenge: "Without any fault, finish with the new value in the source and the old one in the cache.",
  hints: [
    "Between reading the source and filling the cache, a reader carries a value that nobody can take from it.",
    "Let T2 miss and read the source. Let time pass, run T1 through its `SET` and `DEL`, and only then let T2 fill the cache.",
  ],
  explanation: [
    "On a miss, a reader takes two steps: it reads the source, then stores what it read. A whole update fits between them.",
    "The writer's `DEL` removes only what is in the cache at that moment, and the old value is still in the reader's hands. The reader stores it afterwards. Every command succeeded, yet each later read is a hit on the old value, until the next update or until a TTL, if there is one, runs out.",
  ],
  fix: "Count the updates. The writer changes the source, raises `version`, then deletes the copy. A reader notes `version` before it reads the source, and a script fills the cache only if `version` is still the same. An old value is then either refused, or stored early enough for the `DEL` to remove it.",
  job: "T1 sets `source` to 120. The others return the value in `cache`, or on a miss read `source` and fill `cache`. The old value must not stay cached. `source` stands for a database row: use only a plain `GET` and `SET` on it.",
  production:
    "A product page keeps its old price after an edit, or a revoked permission goes on working. Slow queries and busy keys make it likelier. Deleting again after a delay helps only with readers faster than that delay.",
  java: "Spring's `@Cacheable` and `@CacheEvict` on a `RedisCacheManager` behave like the plain variant. For the fix, raise the version with `opsForValue().increment(key)` and fill with `RedisTemplate.execute(script, keys, args)`.",
  variants: { plain: "Plain fill", versioned: "Fill if the version is unchanged" },
  notes: [
    "The key `source` plays a database row, so no script or transaction here touches it together with the cache.",
    "The version does not cover a writer that crashes between updating the source and deleting the copy. In production, also give the copy a TTL, and retry invalidations from a durable record.",
  ],
} satisfies WrittenTexts;
