import type { Translation } from "../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  ready: "{threads, number} 个线程已站上起跑线",
  readyDetail: "每个线程用自己的 Redis 连接执行这段代码，先后顺序没有人安排。",
  start: "开跑",
  cancelled: "已取消，下面是取消前的部分。点上方的按钮可以重新运行。",
  inject: "注入故障：",
  injected: "已注入故障：",
  crash: "最先执行完第 {after} 条命令的线程会崩溃。",
  pause: "最先执行完第 {after} 条命令的线程会暂停 {ms, number} ms。",
  "lost-reply": "最先发出第 {after} 条命令的线程收不到回复，客户端会重发这条命令。",
  "node-down": "某个线程执行完第 {after} 条命令后，节点 {nodes} 拒绝所有命令。",
  failover:
    "某个线程执行完第 {after} 条命令后，节点 {nodes} 发生主从切换，这里用撤销初始化之后的所有写入来模拟。",
  "clock-jump":
    "某个线程执行完第 {after} 条命令后，节点 {nodes} 的时钟向前跳 {ms, number} ms。真实的 Redis 做不到这一点，这里用缩短 TTL 来模拟。",
  standIn: "{nodes} 个节点由同一台 Redis 充当，各用各的键。",
  histogram: "各种结果的实跑次数",
  progress: "已完成的次数",
  repeated: "{broken, plural, =0 {实跑 {runs} 次，没有一次出错} other {实跑 {runs} 次，# 次出错}}",
  bar: "{outcome}：{runs} 次，其中 {broken} 次出错",
  byBalance: "按最终余额统计次数。点击柱子可以回看其中一次。",
  byOutcome: "按结果统计次数。点击柱子可以回看其中一次。",
  noProof: "没出错不等于不会错：“穷举”会检查每一种调度。",
  tryJitter: "加几毫秒抖动，结果就会分散开。",
  commands: "发送的命令",
  waitingMs: "各线程等待合计",
  durationMs: "总耗时",
  count: "{value, number}",
  ms: "{value, number, ::.#} ms",
  openRun: "查看这次运行",
  backToComparison: "← 返回对比",
};
