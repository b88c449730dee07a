import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "转账要锁住两个账户，而两笔转账方向相反。",
  button: "两把锁",
  question: "Ann 给 Bob 转账的同时，Bob 也在给 Ann 转账。会怎样？",
  choices: { deadlock: "互相等待", holds: "一笔先完成，另一笔随后" },
  challenge: "让两个线程都在等对方手里的锁。",
  hints: ["每个线程先拿的是哪把锁？", "先让每个线程拿到第一把锁，等业务耗时过去，再让它们都去申请第二把。"],
  explanation: [
    "两个线程各持一把锁，又都在等对方那把。谁也不放手，只能僵持到租约到期或者超时。",
    "租约只是掩盖了死锁，并没有治好它。请求看起来只是慢了些，而重新动起来的线程其实已经丢了第一把锁，自己却还不知道。",
  ],
  fix: "按统一的顺序加锁，比如按名字排序。这样线程等的锁总是排在手里所有锁的后面，就形不成环。",
  job: '`id` 为偶数的线程从 `ann` 转 100 给 `bob`，奇数的反向转 100，都返回 `"transferred"`。线程不能循环等待，不能等租约到期，也不能留下锁。',
  production: "转账，或者按加入购物车的顺序逐个锁商品。留意那些恰好等于一个租期的延迟尖刺。",
  java: "先给键排序，再逐个调用 `RLock.lock()`，或者再把这些锁传给 `getMultiLock`。",
  variants: { "any-order": "先锁付款方", sorted: "按名字排序" },
  complaints: {
    'a thread did not answer "transferred"': '有线程没有返回 "transferred"',
  },
} satisfies WrittenTexts;
