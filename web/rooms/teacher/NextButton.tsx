import { lessonOf } from "../../../lessons/catalog.ts";
import { useLanguage, useMessages } from "../../i18n/messages.ts";
import { Icon } from "../../styles/Icon.tsx";
import { messages } from "../messages.ts";
import type { TeacherProps } from "./controls.ts";
import { nextOrder } from "./plan.ts";

export function NextButton({ room, controls }: TeacherProps) {
  const t = useMessages(messages);
  const language = useLanguage();
  const order = nextOrder(room);
  const lesson = order && "lesson" in order ? lessonOf(order.lesson).title[language] : "";
  const thread = order?.type === "tap" ? order.thread + 1 : 0;
  const step = order?.type === "follow" && order.slide ? "fix" : (order?.type ?? "waiting");
  return (
    <button
      type="button"
      className="button primary next"
      disabled={!order || !controls.ready}
      onClick={() => order && controls.order(order)}
    >
      {t(controls.racing ? "next.racing" : `next.${step}`, { lesson, thread })}
      <Icon name="next" />
    </button>
  );
}
