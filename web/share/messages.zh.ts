import type { Translation } from "../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  copy: "复制链接",
  copied: "链接已复制",
  copyByHand: "请复制这个链接",

  damaged: "链接已损坏：其中的步骤被截断或改动了。请重新获取完整的链接。",
  unreadable: "链接已损坏：第 {move} 步不是有效的操作。请重新获取链接。",
  oversized: "链接太长：最多只能包含 {most, number} 步。",
  version: "这个链接使用第 {version} 版格式，当前的 Racelab 无法读取。请用更新的版本打开。",
  misfit: "链接与场景不再匹配：第 {move} 步无法执行。生成链接之后，代码或参数发生了变化。",
  changed: "链接与场景不再匹配：同样的步骤现在会发出不同的命令。生成链接之后，代码或参数发生了变化。",
  startedAfresh: "已为你回到起点。",

  stepLearned: "单步执行已学到的行为",
  backToRecording: "返回记录的运行",
  aboutLearned: "这些线程重现真实程序被观察到的行为。没有在真实程序上试过的走法不会提供。",

  replay: "在 Redis 上重放",
  replaying: "正在用真实连接重放你的调度，每次过期都会真的等待…",
  cancel: "取消",
  confirmed: "{backend} 证实了这个结果：全部 {compared} 条回复都与预测一致。",
  differs: "{backend} 的回复与预测不符：有 {count} 条不同。",
  "expired-early": "重放未完成：服务器太慢，有个键提前过期了。请再重放一次。",
  builtin: "内置模型",
  notReal: "这台服务器没有真正的 Redis。如需独立验证，请安装 redis-server，或用 --redis 启动 Racelab。",
  where: "位置",
  command: "命令",
  expected: "预测",
  actual: "Redis 的回复",
  setup: "准备阶段",
  threads: "事件 {event}",
  ending: "最终检查",

  openTitle: "打开轨迹",
  openIntro:
    "轨迹是一次运行的完整记录，可以从这里的时间线保存，也可以由 racelab explore 生成。文件只在浏览器中读取，不会上传。",
  choose: "选择轨迹文件",
  drop: "或把文件拖到本页任意位置",
  cannotOpen: "无法打开 {name}。",
  about: "{origin} · {threads} 个线程 · {backend}",
  unknownLesson: "当前的 Racelab 没有这一课，因此只按记录显示轨迹，不显示代码。",
  lessonChanged: "这一课的代码后来有改动，与轨迹不再匹配。因此只按记录显示轨迹，不显示代码。",
  tooManyToReplay: "页面最多重放 {most, number} 个线程。线程更多时，请保存轨迹并运行",
  replayByCli: "要在 Redis 上重放，请运行",
};
