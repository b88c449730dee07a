import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "每个持锁者拿到的编号都比上一个大，存储端拒绝已被超过的编号。",
  button: "隔离令牌",
  question: "第一个持锁线程读完后暂停，还没写入租约就到期了。写入带有令牌校验。余额最后剩多少？",
  choices: { holds: "分毫不差", overcharged: "偏少：有人被扣了两次", "lost-deduction": "偏多：有的扣款丢了" },
  challenge: "用一次暂停丢掉一笔更新，而且不能有任何写入被拒绝。",
  hints: [
    "存储端要到什么时候才第一次见到更新的令牌？",
    "在 T1 读完后暂停它。等租约到期，让 T2 加锁并读取。唤醒 T1 让它先写入，再把两者都运行到结束。",
  ],
  explanation: [
    "任何租约都拦不住暂停的线程醒来。隔离令牌（fencing token）的思路是随它醒，由存储端把它挡回去：存储端记住见过的最大令牌，拒绝令牌更小的写入。",
    "如果只有写入带令牌，存储端得知新持有者就太晚了：2 号读取，1 号写入并被接受，2 号再按旧余额把它覆盖。令牌的顺序完全正确，更新却丢了。",
    "让读取也抬高门槛之后，1 号要么赶在这次读取之前写入，要么被拒绝。两个线程仍可能都以为自己持有锁，但钱是对的。",
  ],
  fix: "读取时也把令牌交给存储端。写入被拒绝的线程，如实报告未扣款。",
  production:
    "这需要存储端配合：在 SQL 里，就是加一个令牌列，持锁者读取前先把它抬高，每条 `UPDATE` 都校验它。",
  java: "Redisson 的 `RFencedLock.lockAndGetToken()` 负责发令牌，校验要由你的存储端来做。",
  variants: { "write-only": "只校验写入", "read-and-write": "读写都带令牌" },
  notes: ["本课只评判钱对不对。锁服务和存储端由同一个 Redis 扮演。"],
} satisfies WrittenTexts;
