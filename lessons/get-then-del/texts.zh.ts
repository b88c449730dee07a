import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "线程先确认锁是自己的，再用另一条命令删除它。",
  button: "先 GET 再 DEL",
  question: "第一个持锁线程在删锁前一刻暂停，租约随之到期。持有者校验能保护下一个持锁者吗？",
  choices: { "foreign-release": "不能，它的锁被删了", holds: "能，它的锁安然无恙" },
  challenge: "用一次暂停绕过校验，释放掉别人的锁。",
  hints: [
    "`GET` 的结果，只在 Redis 回答的那一刻成立。",
    "在 `GET lock` 和 `DEL` 之间暂停 T1。等租约到期、T2 拿到锁，再唤醒 T1 执行 `DEL`。",
  ],
  explanation: [
    "这还是第一课的竞态，只是换到了锁键上：读取、判断、写入。`GET` 说“是你的”，随后租约到期，别的线程拿到了锁，而 `DEL` 依据的还是那个已经失效的回答。",
    "校验把空档从整段业务缩小到了一次网络往返。问题变得更少见、更难复现，但并没有消失。",
  ],
  fix: "把比较挪进脚本。脚本执行期间，键不会过期，别的命令也插不进来。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。另一个服务也在 `lock` 这个键的保护下修改余额，所以必须加这把锁，用完要释放。持锁者崩溃后，锁必须在一分钟内过期。无论暂停多久，线程都不能释放别人的锁。',
  production: "这是发现直接 `DEL` 有问题之后最常见的改法。校验明明白白写在那里，所以很容易通过评审。",
  java: "`if (token.equals(ops.get(key))) template.delete(key)` 是两条命令，应改用 `DefaultRedisScript`。",
  variants: { "two-commands": "GET、比较、DEL", script: "一个脚本" },
  notes: [
    "Redis 8.4 提供了 `DELEX lock IFEQ token`，Valkey 9.0 提供了 `DELIFEQ lock token`，都可以取代释放脚本。",
    "本课只评判“谁释放了谁的锁”。如果暂停发生在业务中途，两个版本都仍可能丢失更新。",
  ],
} satisfies WrittenTexts;
