import type { Translation } from "../../text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  empty: "文件是空的。",
  tooLarge: "文件超过了轨迹的大小上限 {megabytes} MB。",
  tooDeep: "文件嵌套超过 {limit} 层，轨迹不会这么深。",
  tooMany:
    "文件中的{what, select, threads {线程} nodes {节点} violations {违规记录} jumps {时钟跳变} other {数组和对象}}超过了轨迹的上限 {limit, number} 个。",
  notUtf8: "文件不是 UTF-8 文本，请用 UTF-8 重新保存。",
  notJson: "文件不是合法的 JSON，可能不完整、已损坏，或者根本不是轨迹：{detail}",
  foreign: "这是 JSON，但不是 Racelab 轨迹：其中没有 “format”: “racelab-trace”。",
  runOutput:
    "这是“run --json”或“replay --json”输出的摘要，不是轨迹。请在页面上保存轨迹，或使用“explore --json”的输出。",
  noCounterexample: "这是“explore --json”的输出，但那次搜索没有发现违规，所以其中没有轨迹。",
  newer: "这份轨迹的格式版本是 {version}，而当前的 Racelab 只能读版本 {known}。请先升级 Racelab。",
  damaged:
    "轨迹在 {path} 处损坏：{code, select, invalid_type {值缺失或类型不对} too_small {值太小} too_big {值太大} other {轨迹中不可能出现这个值}}。",
  outOfRange:
    "轨迹在 {path} 处损坏：它引用了不存在的{what, select, thread {线程} node {节点} other {事件}}。",
  outOfOrder: "轨迹在 events[{index}] 处损坏：它的编号是 {seq}，说明事件有缺失或顺序不对。",
  results: "轨迹在 ending.results 处损坏：{threads} 个线程却有 {results} 个结果。",
  verdict: "轨迹已损坏：它声称结论是“{claimed}”，但其中的事件表明是“{found}”。",
};
