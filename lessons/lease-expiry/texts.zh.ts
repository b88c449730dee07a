import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "加锁和释放都写对了，只是业务比租约更长。",
  button: "慢业务",
  question: "没有崩溃，也没有暂停。比一比业务耗时和租约：余额最后剩多少？",
  choices: { "lost-deduction": "偏多：有的扣款丢了", holds: "分毫不差", overcharged: "偏少：有人被扣了两次" },
  challenge: "不借助任何故障，让两个线程同时进入锁内。",
  hints: [
    "T1 的业务和 T1 的租约，哪个先结束？",
    "让 T1 加锁并读取，让时间流逝到它的租约结束，再让 T2 加锁。",
  ],
  explanation: [
    "租约只是对业务耗时的一个估计。时间一到，Redis 就删掉键，不通知任何人。原持有者继续干活，下一个线程拿到了锁，两人用的是同一个余额。",
    "持有者校验帮不上忙：等它执行时，错误已经造成了。加长租约能让重叠少一些，可一旦崩溃，大家也得多等那么久。",
  ],
  fix: "租约保持短一些，只要业务还在进行就不断续期。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。余额代表数据库中的一行：只能对它用普通的 `GET` 和 `SET`，业务要在两者之间执行。锁用完要释放；持锁者崩溃后，锁必须在 `params.lease` 之内空出来。',
  production: "定租约的时候，那条查询只要 50 毫秒。后来表变大了，或者下游服务抖了一下。",
  java: "传给 `setIfAbsent` 的 `Duration` 不会自动延长。Redisson 不带参数的 `RLock.lock()` 会替你续期。",
  variants: { default: "固定租约", renewed: "不断续期" },
} satisfies WrittenTexts;
