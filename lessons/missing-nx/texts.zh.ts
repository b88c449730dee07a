import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "写入能变成锁，全靠一个选项。漏了它，或者写反了，都不会有任何报错。",
  button: "漏掉 NX",
  question: "仔细看那条 `SET`。同一时刻有几个线程持有锁？",
  choices: { holds: "一个", "none-served": "始终一个都没有", "two-holders": "同时有好几个" },
  challenge: "让两个线程同时进入锁内，而且都确信自己持有锁。",
  hints: [
    "`opt.if` 是设置了，可它用在哪儿了？",
    "先让 T1 加锁，再让 T2 加锁。想再丢一笔扣款，就让两者都先 `GET` 再写入。",
  ],
  explanation: [
    "不带 `NX` 的 `SET` 会直接覆盖原值，并且永远返回 OK。每个线程都把前一个的锁顶掉，于是全都进去了。选项是构造好了，却根本没发给 Redis。",
    "`XX` 错在另一头：键已存在才写入。可没有人创建这个键，所有线程只能等到超时。余额一分没动，业务也一笔没做。",
  ],
  fix: "把 `NX` 传进去，再写个测试：锁被占用时，第二次加锁必须失败。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。另一个服务也在 `lock` 这个键的保护下修改余额，所以必须加这把锁，用完要释放。持锁者崩溃后，锁必须在一分钟内过期。',
  production: "常见于自己封装的加锁工具类。只测“加锁、干活、解锁”的话，没有 `NX` 也照样通过。",
  java: "`SetOption.ifAbsent()` 是 NX，`ifPresent()` 是 XX，`upsert()` 两者都不是。选项必须真的传给 `set`。",
  variants: { upsert: "NX 没传进去", xx: "XX", nx: "NX" },
} satisfies WrittenTexts;
