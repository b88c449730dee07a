import type { Translation } from "../../../engine/text/catalog.ts";
import type { en } from "./messages.en.ts";

export const zh: Translation<typeof en> = {
  legend: "图例",
  read: "读",
  write: "写",
  lock: "加锁或解锁",
  denied: "没有生效",
  fault: "故障或被拒",
  bad: "错在这一步",
  call: "Redis 之外的调用",
  erased: "被盖掉的写入",
  stale: "沿用旧值",
  holding: "在锁内",
  mistaken: "锁已丢却不知道",
  lease: "键的剩余有效期",
  shortfall: "实际与应有的差额",
};
