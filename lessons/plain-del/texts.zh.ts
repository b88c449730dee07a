import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "线程干完活就把锁删掉，也不看看锁是谁的。",
  button: "直接 DEL",
  question: "第一个持锁线程干完活后暂停，醒来时租约已过。它的释放操作会删掉什么？",
  choices: { holds: "自己的锁，或者什么也没删", "foreign-release": "别的线程的锁" },
  challenge: "用一次暂停，让某个线程释放掉别人的锁。",
  hints: [
    "租约一过，同一个键就可能属于别人了。",
    "让 T1 做完业务并写入余额，在它执行 `DEL` 之前暂停它。等租约到期、T2 拿到锁，再唤醒 T1 执行 `DEL`。",
  ],
  explanation: [
    "`DEL` 只管删键，不管是谁设置的。慢线程的锁已经过期，另一个线程用同一个名字建了新锁，被删掉的正是这把新锁。",
    "新的持锁者什么都没做错，租约也远没到，第三个线程却已经闯了进来。接着它的 `DEL` 又可能删掉第三个线程的锁，一次暂停就这样沿着队列传下去。",
  ],
  fix: "只有键里还是自己的令牌时才删除，并且把比较和删除放在同一个脚本里。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。另一个服务也在 `lock` 这个键的保护下修改余额，所以必须加这把锁，用完要释放。持锁者崩溃后，锁必须在一分钟内过期。无论暂停多久，线程都不能释放别人的锁。',
  production: "`finally { redis.del(key) }`，平时没事，直到某天一个请求比租约还慢。",
  java: "对应 `finally` 里的 `redisTemplate.delete(key)`。Redisson 的 `unlock()` 会检查持有者，不是自己的锁就抛出 `IllegalMonitorStateException`。",
  variants: { del: "DEL", "owner-check": "校验持有者" },
  notes: [
    "Redis 8.4 提供了 `DELEX lock IFEQ token`，Valkey 9.0 提供了 `DELIFEQ lock token`，都可以取代释放脚本。",
    "本课只评判“谁释放了谁的锁”。如果暂停发生在业务中途，两个版本都仍可能丢失更新。",
  ],
} satisfies WrittenTexts;
