import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "每个线程先读余额，再把扣减后的值写回去，期间谁都可以插进来。",
  button: "不加锁",
  question: "每个线程都先读余额，减去一笔，再写回去。它们同时出发，都报告扣款成功。余额最后剩多少？",
  choices: { holds: "分毫不差", "lost-deduction": "偏多：有的扣款丢了", overcharged: "偏少：有人被扣了两次" },
  challenge: "让余额出错。你唯一能决定的，是下一步轮到哪个线程。",
  hints: [
    "线程总是拿自己读到的数去减，不管这个数有多旧。",
    "先让两个线程都执行 `GET`，再让它们都执行 `SET`。",
  ],
  explanation: [
    "Redis 一次只执行一条命令，可一次扣款是两条命令，中间别的线程照样能执行。两个线程读到同一个余额，就会算出同一个结果。第二个 `SET` 写入的值和原来一模一样，前一笔扣款就这样没了。",
    "没有报错，也没有日志。同时出发的线程通常都会赶在第一次写入之前读完，所以最后往往只有一笔扣款生效。",
  ],
  fix: "先加锁，让“读”和“写”这一段同一时刻只有一个线程通过。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。',
  production:
    "凡是“读出来、改一改、写回去”的地方都会遇到：钱包、库存、存在一个键里的 JSON。只要测试是一个一个发请求，就永远发现不了。",
  java: "对应 `opsForValue().get` 之后再 `set`。`synchronized` 只管得住一个 JVM，部署第二个实例后问题照旧。",
  variants: { default: "先 GET 再 SET" },
} satisfies WrittenTexts;
