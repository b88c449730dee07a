import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "写线程刚删掉缓存，慢了一步的读线程又把旧值写了回去。",
  button: "边读边改",
  question: "T1 先更新数据源，再删除缓存；其他线程负责读，未命中就回填缓存。全部结束后，缓存里是什么？",
  choices: {
    holds: "新值，或者是空的",
    broken: "旧值",
  },
  challenge: "不注入任何故障，让数据源最终是新值，缓存里却是旧值。",
  hints: [
    "从读完数据源到回填缓存，这段时间值一直在读线程手里，谁也删不掉。",
    "先让 T2 未命中并读取数据源，让时间流逝，再让 T1 执行完 `SET` 和 `DEL`，最后才让 T2 回填。",
  ],
  explanation: [
    "缓存未命中时，读线程要做两步：先读数据源，再把读到的值写入缓存。这两步之间，足够插进一次完整的更新。",
    "写线程的 `DEL` 只能删掉当时缓存里的内容，而旧值还在读线程手里，随后才被写入。每条命令都成功了，之后的读取却次次命中旧值，直到下一次更新，或者缓存过期（前提是设了 TTL）。",
  ],
  fix: "给更新加上版本号。写线程先改数据源，再递增 `version`，最后删除缓存。读线程在读数据源之前记下 `version`，回填时由脚本比对，版本没变才写入。这样一来，旧值要么被拒绝，要么因为写得早而被随后的 `DEL` 删掉。",
  job: "T1 把 `source` 改成 120。其他线程返回 `cache` 里的值；未命中时读取 `source` 并回填 `cache`。旧值不能留在缓存里。`source` 代表数据库中的一行：只能对它用普通的 `GET` 和 `SET`。",
  production:
    "改了价格，商品页却还显示原价；收回了权限，用户却照样能访问。查询越慢、键越热，就越容易出现。“延迟双删”也只防得住在延迟结束前完成回填的读线程。",
  java: "Spring 的 `@Cacheable` 和 `@CacheEvict` 配合 `RedisCacheManager`，行为就相当于直接回填。修复时，用 `opsForValue().increment(key)` 递增版本号，用 `RedisTemplate.execute(script, keys, args)` 回填。",
  variants: { plain: "直接回填", versioned: "版本未变才回填" },
  complaints: {
    "a reader gave an answer that the source never held": "读线程返回了数据源里从未有过的值",
    "the source was not updated": "数据源没有被更新",
    "a miss did not fill the cache": "未命中之后没有回填缓存",
    "a reader did not answer from the cache": "读线程没有用缓存里的值作答",
    "The cache still holds the old value": "缓存里仍然是旧值",
    "The source is not a number": "数据源里不是一个数字",
  },
  notes: [
    "这里用键 `source` 代表数据库中的一行，所以不会在同一个脚本或事务里同时操作它和缓存。",
    "如果写线程更新完数据源、还没删缓存就崩溃了，版本号也无能为力。生产环境中还应给缓存设置 TTL，并把待删除的键持久化记录下来，以便重试。",
  ],
} satisfies WrittenTexts;
