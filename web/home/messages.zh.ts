import type { Translation } from "../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  question: "余额 {balance, number}，{threads, number} 个线程各扣 {amount, number}，最后剩多少？",
  step: "自己当调度器",
  stepDetail: "下一步轮到谁由你决定。让线程崩溃、暂停，亲手让代码出错。",
  explore: "试遍所有顺序",
  exploreDetail: "线程的一种执行顺序叫作一个“调度”。把它们全试一遍，看有几种是对的。",
  course: "开始上课",
  courseDetail: "共 {lessons} 课，每个修复方案都会遇上下一种故障。",
  toLesson: "学习这一课：{title}",
};
