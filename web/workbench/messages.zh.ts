import type { Translation } from "../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  modes: "模式",
  race: "实跑",
  step: "单步",
  explore: "穷举",
  compare: "全部对比",
  repeat: "运行 {runs} 次",
  cancel: "取消",
  edit: "修改代码",
  more: "更多",
  defaults: "恢复默认",
  jitterHelp: "抖动让每条命令先等一段随机的时间，就像经过网络一样；业务耗时花在读和写之间。",
  outOfRange: "{label}必须是 {min, number} 到 {max, number} 之间的整数。",
  refused: "链接里有些设置无法使用，已改用默认值：{parts}",
};
