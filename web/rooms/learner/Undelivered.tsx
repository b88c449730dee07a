import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import { isTemporary } from "../room-connection.ts";
import type { Outbox } from "./outbox.ts";

/** Says that the server turned down a learner's request, even if the class has moved on since. */
export function Undelivered({ outbox: { refused, dismiss } }: { readonly outbox: Outbox }) {
  const t = useMessages(messages);
  if (!refused) return null;
  const { request, answer } = refused;
  if (answer === "done" || isTemporary(answer)) return <Problem answer={answer} />;
  const late = request.type === "vote" && answer === "over";
  return (
    <div className="notice warn row spread undelivered">
      <span role="alert">{late ? t("poll.late", { guess: request.guess }) : t(`refused.${answer}`)}</span>
      <button type="button" className="button small" onClick={dismiss}>
        {t("manage.close")}
      </button>
    </div>
  );
}
