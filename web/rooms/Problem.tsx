import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";
import type { Answer } from "./room-connection.ts";

/** Says why a request failed, and what to do next. */
export function Problem({ answer }: { readonly answer: Answer | undefined }) {
  const t = useMessages(messages);
  if (answer === undefined || answer === "done") return null;
  return (
    <p className={`notice ${answer === "offline" ? "warn" : "bad"}`} role="alert">
      {t(`refused.${answer}`)}
    </p>
  );
}
