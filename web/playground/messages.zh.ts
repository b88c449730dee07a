import type { Translation } from "../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  title: "演练场",
  start: "起点",
  blank: "空白场景",
  exercises: "练习",
  lessons: "课程代码",
  exerciseOf: "动手修复：{title}",
  threads: "线程数",
  asInCode: "以代码为准",
  reset: "还原",
  download: "下载",
  step: "单步执行",
  backToEditor: "返回编辑器",
  editor: "场景代码",
  whereItRuns: "代码只在本浏览器中运行，边写边搜索。",
  sameSearch: "下载后，用这条命令进行同样的搜索：",
  borrowed:
    "这不是你保存的草稿：它来自链接或之前的页面，或者草稿已在另一个标签页中改动。在这里所做的修改会保存在本页地址中。",
  unsaved: "浏览器的存储已满或被禁用，你的修改只保存在本页地址中。离开之前，请下载代码或复制链接。",
  backToOwn: "回到我的草稿",
  keepBorrowed: "用它替换我的草稿",
  linkDamaged: "链接中的代码已损坏，可能在复制时被截断了。请重新获取链接。",
  linkOversized: "链接中的代码超过了演练场的长度上限（100,000 个字符）。",
  linkVersion: "这个链接由更新版本的 Racelab 生成，请升级后再打开。",
};
