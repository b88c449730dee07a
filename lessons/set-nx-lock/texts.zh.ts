import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "只有成功创建锁键的线程才能动余额，其余的排队等候。",
  button: "SET NX 锁",
  question: "还是同样的读和写，这次放进了锁里。结果会怎样？",
  choices: {
    "all-served": "全部扣款成功，余额正确",
    "some-served": "余额正确，但有线程放弃了",
    "lost-deduction": "还是有扣款丢失",
  },
  challenge: "光靠调整命令顺序破不了这把锁。试试用一次暂停，让两个线程同时进入锁内。",
  hints: [
    "持锁线程停住了，租约可不会停。",
    "在 T1 执行 `GET` 之后暂停它，等租约到期，让 T2 拿到锁。想再丢一笔扣款，就让 T2 跑完，再唤醒 T1。",
  ],
  explanation: [
    "`NX` 只在键不存在时才创建，所以赢家只有一个。`PX` 给键加上租约，持锁者崩溃了也不会永远挡住别人。随机令牌则让释放脚本分得清：这把锁是自己的，还是后来者的。",
    "租约同时也是软肋。Redis 分不清持锁者是死了还是慢了，到期一律放锁。被暂停的线程醒来后仍以为自己持有锁，于是写入了一个早已过时的余额。",
  ],
  fix: "数据本来就在 Redis 里的话，把读和写放进同一个脚本。线程仍然可能暂停，但只会停在整笔扣款之前或之后，手里也没有会过期的锁。",
  job: '每个线程从 `balance` 中扣除 `params.amount`，恰好一次，并返回 `"paid"`。发生任意长的暂停时，没扣成的线程可以返回别的结果，但账必须对得上。一个线程崩溃，不能妨碍其他线程扣款。',
  production: "一次漫长的 GC、容器被限流、虚拟机迁移，都可能让进程停顿得比租约还久。",
  java: "用 `opsForValue().setIfAbsent(key, token, Duration)` 加锁，用 `DefaultRedisScript` 释放。",
  variants: { default: "SET NX PX" },
  notes: ["把加锁超时调短，再加一点业务耗时：有些线程会放弃，记为未扣款。"],
} satisfies WrittenTexts;
