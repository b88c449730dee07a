import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "锁放在主节点上，而从节点总是慢半拍。",
  button: "主从切换",
  question: "主节点刚把锁发出去就宕机了，从节点接替了它。这时有几个线程持有锁？",
  choices: { holds: "还是一个", "two-holders": "两个" },
  challenge: "用一次主从切换，让两个线程同时进入锁内。没有线程变慢，也没有租约到期。",
  hints: [
    "主节点回答 OK 的时候，从节点还不知道有这次写入。",
    "让 T1 拿到锁，触发主从切换并丢掉这次写入，再运行 T2。",
  ],
  explanation: [
    "Redis 的复制是异步的。主节点已经确认的写入，可能还没到达从节点；从节点一旦升为主节点，这次写入就等于从未发生。持锁者手里有 OK，新的主节点上却没有这个键，下一个线程便拿到了锁。",
    "两个线程都守规矩，谁也没见到报错。`WAIT` 能降低丢失的概率，但不能保证被提升的那个从节点一定有这次写入。",
  ],
  fix: "Redlock 干脆不用从节点：向多个互相独立的主节点申请，过半才算数，宕机的节点不需要谁来接替。",
  production: "Sentinel、Cluster 和各家云 Redis，都是靠提升从节点来做故障转移的。",
  java: "`setIfAbsent` 和 `RLock.lock()` 都只写一个主节点。较新版本的 Redisson 还会等从节点确认，能缩小这个空档。",
  variants: { default: "一主一从" },
  notes: [
    "在实跑和回放中，主从节点由同一个 Redis 扮演，主从切换通过撤销最近的写入来模拟。余额存放在别处，不会被回滚。",
  ],
} satisfies WrittenTexts;
