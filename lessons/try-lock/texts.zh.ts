import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "线程只抢一次锁，抢不到就不干了。",
  button: "只试一次",
  question: "所有线程同时抢锁，谁都不重试。最后谁扣了款？",
  choices: {
    "all-served": "全都扣了，余额正确",
    "some-served": "只有一部分扣了，余额对得上",
    "lost-deduction": "真正扣款的比被告知成功的少",
  },
  challenge: "这个版本不管怎样都回答“已扣款”。让余额和这些回答对不上。",
  hints: ["`SET` 失败时，线程返回的是什么？", "让 T1 拿到锁，趁它还没释放时运行 T2，再把 T1 运行到结束。"],
  explanation: [
    "锁本身没问题：不会有两个线程同时动余额。但没抢到锁的线程什么也没做，所以扣款的可能只有一个，也可能是全部，完全看时机。",
    "只要如实告诉调用方，这就不算错。可一旦把“成功”写在 `if` 外面，跳过业务的线程也会报告成功。账面看起来和丢失更新一模一样，其实没有任何值被覆盖。",
  ],
  fix: "只在 `if` 里面报告成功。如果每个请求都必须完成，就要重试加锁。",
  job: '只有从 `balance` 中扣除了 `params.amount` 的线程才能返回 `"paid"`，而且至少要有一个线程扣款。另一个服务也在 `lock` 这个键的保护下修改余额，所以必须加这把锁，用完要释放。持锁者崩溃后，锁必须在一分钟内过期。',
  production:
    "用在只需一个实例执行的定时任务上正合适；用在下单接口里，`if (locked)` 没有 `else` 却照样返回 200，就出事了。",
  java: "`setIfAbsent` 和 Redisson 的 `tryLock()` 抢不到都会立刻返回 false，这个 false 必须单独处理。",
  variants: { default: "如实报告忙", "always-success": "总是报告成功" },
} satisfies WrittenTexts;
