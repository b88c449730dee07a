import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "每秒的第一个请求创建计数器，然后再告诉它何时清零。",
  button: "限流",
  question: "创建计数器的那个请求立刻崩溃了。限流什么时候解除？",
  choices: { broken: "永远不会", holds: "和平时一样，一秒之后" },
  challenge: "用一次崩溃，留下一个永不清零的计数器。",
  hints: ["只有一个请求会看到计数为 1。", "执行 T1 的 `INCR`，让 T1 崩溃，再运行 T2。"],
  explanation: [
    "`INCR` 新建的键没有 TTL，而只有看到 1 的那个请求才会去设置它。这个请求要是先死了，后面的请求看到的是 2、3、4，都以为 TTL 已经设好了。",
    "计数器从此只增不减，“每秒几次”变成了“一辈子几次”。这和 `SETNX` 与 `EXPIRE` 之间的空档是同一个问题，只是这段代码里没有锁。",
  ],
  fix: "在同一个脚本里计数并设置 TTL。",
  job: '用 `hits` 统计请求数。一个窗口内的前 `params.limit` 个请求返回 `"allowed"`，其余返回 `"limited"`。即使有线程崩溃，窗口也要在第一个请求的一秒之后结束。',
  production: "别人都能正常登录，唯独一位用户连续几天被提示“尝试次数过多”。",
  java: "先 `opsForValue().increment` 再 `expire` 就有这个空档。请改用脚本，或 Redisson 的 `RRateLimiter`。",
  variants: { "incr-then-expire": "INCR、EXPIRE", script: "一个脚本" },
  notes: ["从 Redis 7.0 起，把 `INCR` 和 `EXPIRE key 1 NX` 放进同一个 `MULTI`，不用 Lua 也能做到。"],
  complaints: {
    "more requests were allowed than the limit": "放行的请求超过了限额",
    "a request within the limit was not allowed": "限额之内的请求没有被放行",
    'a request past the limit was not told "limited"': '超出限额的请求没有得到 "limited"',
    "the counter does not hold this second's requests": "计数器没有记下这一秒的请求",
    "the window does not end one second after its first request": "窗口没有在第一个请求的一秒之后结束",
  },
} satisfies WrittenTexts;
