import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "一条命令加锁，下一条命令才设置租约。",
  button: "SETNX + EXPIRE",
  question: "第一个拿到锁的线程立刻崩溃了。其余线程会怎样？",
  choices: { broken: "永远被挡在外面", holds: "等租约到期就能轮到" },
  challenge: "用一次崩溃，留下一把永不过期的锁。",
  hints: [
    "这个键是什么时候才有 TTL 的？",
    "执行 T1 的 `SETNX`，在 `EXPIRE` 之前让 T1 崩溃，然后让时间流逝，再运行 T2，直到它放弃。",
  ],
  explanation: [
    "在 `SETNX` 和 `EXPIRE` 之间，键的 TTL 是 −1，也就是永不过期。线程如果恰好死在这里，就再没有人知道令牌了，而进程都没了，`finally` 也不会执行。",
    "之后来的线程全都是等待、放弃，直到有人手动删掉这个键。重启服务也没用，因为键在 Redis 里。",
  ],
  fix: "`SET key token EX 1 NX` 用一条命令同时创建键和租约。这样崩溃的代价只是等一个租期。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。另一个服务也在 `lock` 这个键的保护下修改余额，所以必须加这把锁，用完要释放。持锁者崩溃后，锁必须在一分钟内过期。',
  production: "一次发布或者一次 OOM 正好卡在这个空档，某个订单就会连续几天显示“处理中”。",
  java: "先 `setIfAbsent(key, value)` 再 `expire` 就有这个空档；`setIfAbsent(key, value, Duration)` 没有。",
  variants: { "two-commands": "SETNX、EXPIRE", atomic: "SET NX EX" },
} satisfies WrittenTexts;
