import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "一个已经持有锁的函数，调用了另一个也要加这把锁的函数。",
  button: "加两次锁",
  question: "持锁线程再次申请自己手里的锁，会怎样？",
  choices: { deadlock: "自己等自己", holds: "直接进去" },
  challenge: "让一个线程去等一把只有它自己才能释放的锁。",
  hints: ["`NX` 只看键在不在，不看是谁的。", "连续运行 T1 两次。"],
  explanation: [
    "对持锁者来说，`SET NX` 一样会失败。线程等的那次释放只能由它自己发出，所以只有租约到期才能脱身，而这时外层调用的锁也一并没了。",
    "Redisson 用哈希来存锁：字段是持有者，值是持有次数。持有者再加锁就加一，解锁就减一，减到零才删除键。其他人来解锁，什么都不会改变。",
    "等待者不会空转：先订阅，再试一次，然后睡到有人发布释放消息。过期不会发布消息，所以持有者的 TTL 一到，它们也会醒来。这里没有排队，谁先试谁赢。",
  ],
  fix: "像 Redisson 那样，记下持有者并统计持有次数。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。线程不能等待自己手里的锁。余额代表数据库中的一行：只能对它用普通的 `GET` 和 `SET`，业务要在两者之间执行。锁用完要释放；持锁者崩溃后，锁必须在 `params.lease` 之内空出来。',
  production: "两个方法加了同一个锁注解，某天其中一个调用了另一个。典型症状是：请求每次都恰好慢一个租期。",
  java: "`RLock.lock()` 对同一客户端的同一线程可重入，`getHoldCount()` 能读到持有次数。`setIfAbsent` 不可重入。",
  variants: { "set-nx": "SET NX", redisson: "Redisson 的哈希" },
  notes: [
    "Redisson 用 `clientId:threadId` 标识持有者，这里用令牌代替。解锁脚本返回 nil 时，Redisson 会抛出异常。",
  ],
} satisfies WrittenTexts;
