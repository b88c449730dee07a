import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "谁都不用等：余额在 WATCH 之后变过，Redis 就拒绝写入，线程重来一遍。",
  button: "WATCH",
  question: "所有线程各用一条独占的连接，读到同一个余额，而且没有锁。余额最后剩多少？",
  choices: { holds: "分毫不差", "lost-deduction": "偏多：有的扣款丢了", overcharged: "偏少：有人被扣了两次" },
  challenge: "这个版本里，每个线程的两个请求共用一条连接。丢掉一笔更新，而且不能有任何 `EXEC` 被中止。",
  hints: [
    "`WATCH` 属于连接，而不属于发出它的那个请求。",
    "把每个线程都运行到 `GET` 之后，途中会经过统计访问量的 `EXEC`。然后让两者都写入。",
  ],
  explanation: [
    "只有被监视的键在 `WATCH` 之后没被写过，`EXEC` 才会执行。读到同一个余额的线程里只有一个能提交，其余的重新读。什么都不会丢，但每一轮只有一个赢家，并发越高，白做的功就越多。",
    "Redis 按连接记录监视状态，任何一次 `EXEC` 都会把它清空。共用连接时，一个毫不相干的请求的事务就清掉了扣款的监视。扣款自己的 `EXEC` 于是什么也不检查，总能成功。",
  ],
  fix: "从 `WATCH` 到 `EXEC`，这条连接不能让任何别的请求使用。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。它还要给 `visits` 加 1。',
  production: "Node 服务通常所有请求共用一个客户端。只要两个请求一重叠，上面的 `WATCH` 就失灵了。",
  java: "把 `watch`、`multi`、`exec` 放进同一个 `SessionCallback`，才能保证它们走同一条连接。",
  variants: { "own-connection": "独占连接", "shared-connection": "共用连接" },
  complaints: {
    "the visits were not counted once each": "访问量没有做到每个请求恰好计一次",
  },
} satisfies WrittenTexts;
