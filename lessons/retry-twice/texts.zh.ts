import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "脚本执行了，回复却没送到，客户端又发了一遍。",
  button: "回复丢失",
  question: "有一条回复在返回途中丢了，客户端进行了重试。余额最后剩多少？",
  choices: { holds: "分毫不差", "lost-deduction": "偏多：有的扣款丢了", overcharged: "偏少：有人被扣了两次" },
  challenge: "用一次回复丢失，让某个线程被扣两次款。",
  hints: ["Redis 分得清重发的命令和新的命令吗？", "让 T1 脚本的回复丢失，再把两个线程都运行到结束。"],
  explanation: [
    "在客户端看来，请求丢了和回复丢了没有区别。不重发，可能一次也没扣；重发，又可能扣两次。代码里虽然没有重试循环，客户端库里却有。",
    "出路是让重复变得无害。请求带上一个只生成一次的 ID，脚本在扣款的同一步里把它记下来。第二次再见到这个 ID，就不再扣款。",
  ],
  fix: "带上请求 ID，并在脚本里检查和记录它。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。回复丢失、命令被重发时也必须如此。',
  production: "ioredis 默认会在重连后重发没有收到回复的命令。网关、消息队列和心急的用户也都会重复请求。",
  java: "Lettuce 重连后会重放命令，Redisson 最多会重发 `retryAttempts` 次。请把 ID 传给脚本。",
  variants: { plain: "普通脚本", idempotent: "带请求 ID" },
  notes: ["这里的 ID 集合只增不减。生产环境应把每个 ID 存成单独的键，TTL 要长过任何可能的重试。"],
} satisfies WrittenTexts;
