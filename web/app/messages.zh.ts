import type { Translation } from "../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  skip: "跳到正文",
  sections: "栏目",
  lessons: "课程",
  matrix: "故障矩阵",
  playground: "演练场",
  workshop: "课堂",
  otherLanguage: "EN",
  switchTheme: "切换浅色或深色",
  keys: "键盘快捷键",
  keyPlay: "播放或暂停",
  keyStep: "后退或前进一个事件",
  keyClicker: "同上，适用于翻页笔",
  keyEnds: "跳到开头或结尾",
  keyThread: "单步模式：执行该线程的下一条命令",
  keyList: "显示本列表",
  space: "空格",
  close: "关闭",
  loading: "加载中…",
  failed: "页面的这一部分出错了",
  failedAdvice: "请确认服务器仍在运行，然后刷新。当前位置保存在网址里，不会丢失。",
  reload: "刷新",
  notFound: "这个地址没有对应的页面",
  notFoundAdvice: "链接可能输错了，或者不完整。",
  home: "去看第一场竞争",
};
