import type { Column } from "../../lessons/matrix.ts";
import { useMessages } from "../i18n/messages.ts";
import { messages as stepMessages } from "../step/messages.ts";
import { messages } from "./messages.ts";

/** A column goes by the name that its fault has in Step. */
export function useColumnName(): (column: Column) => string {
  const t = useMessages(messages);
  const faultName = useMessages(stepMessages);
  return (column) => (column === "none" ? t("none") : faultName(column));
}
