import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "读和写合成一个脚本交给 Redis，中间插不进任何命令。",
  button: "Lua 原子脚本",
  question: "没有锁，脚本里依然是先 `GET` 再 `SET`。余额最后剩多少？",
  choices: { "lost-deduction": "偏多：有的扣款丢了", overcharged: "偏少：有人被扣了两次", holds: "分毫不差" },
  challenge: "崩溃和暂停都奈何不了它。试试用一次回复丢失让余额出错。",
  hints: [
    "客户端收不到回复，就无从知道脚本到底执行了没有。",
    "让 T1 脚本的回复丢失，让 T1 重发一次，再运行 T2 跑完全程。",
  ],
  explanation: [
    "Redis 把一个脚本从头执行到尾，才会去处理别的请求，所以每个线程读到的都是上一个线程写下的值。没有会到期的租约，也没有人需要等待：一笔扣款只要一条命令。",
    "但“原子”不等于“只执行一次”。如果脚本执行完连接断了，客户端会重连并重发，Redis 就会再扣一次。",
  ],
  fix: "给每个请求一个 ID，脚本遇到见过的 ID 就跳过。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。回复丢失、命令被重发时也必须如此。',
  production:
    "适用于完全放在 Redis 里的计数器、配额和库存。脚本管不到数据库和支付接口；脚本一慢，所有客户端都得等。",
  java: "对应 `redisTemplate.execute(script, keys, args)`，或 Redisson 的 `RScript.eval`。",
  variants: { default: "一个脚本" },
  notes: ["如果只是做减法，`DECRBY` 就够了。需要先判断条件时，脚本才真正派上用场。"],
} satisfies WrittenTexts;
