import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "买家比商品多，而库存绝不能变成负数。",
  button: "秒杀",
  question: "所有买家同时到达，每次扣减都是原子的。库存最后是多少？",
  choices: { holds: "不小于零", broken: "变成负数" },
  challenge: "卖出比库存更多的商品。",
  hints: [
    "`DECR` 不会丢更新，但它并不知道 `GET` 看到了什么。",
    "让两个买家都先看到最后一件商品，再让他们都下手。",
  ],
  explanation: [
    "这里没有丢失更新，每次 `DECR` 都生效了。过时的是那个判断：几个买家看到的是同一件最后的商品，于是都买了。",
    "只做减法的脚本是完全原子的，却在每一种调度下都会超卖。原子不等于正确：判断必须和写入在同一步里完成。",
  ],
  fix: "在扣减库存的脚本里检查库存。",
  job: '每个买家从 `stock` 中拿走一件并返回 `"bought"`；没货了就返回 `"sold out"`。库存最终不能小于零。',
  production: "秒杀、抢票、领券。这个问题要在库存见底又人潮汹涌时才会出现，所以总是在最忙的那天头一回露面。",
  java: "先 `get` 再 `opsForValue().decrement` 就有这个空档。把两步放进同一个 `DefaultRedisScript`。",
  variants: {
    "check-then-decr": "先检查再 DECR",
    "unguarded-script": "脚本，不检查",
    "guarded-script": "脚本内检查",
  },
  complaints: {
    'a buyer was told neither "bought" nor "sold out"': '有买家得到的答复既不是 "bought" 也不是 "sold out"',
    "a buyer was turned away, though there was stock": "明明还有库存，却有买家被拒绝",
  },
} satisfies WrittenTexts;
