import type { Trace } from "../../../engine/trace/trace.ts";
import { variantOf } from "../../../lessons/catalog.ts";
import type { Topic } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../../race/messages.ts";
import { FaultSentence } from "../../race/RaceNotes.tsx";

/** Names the fault that was injected into a live race, so that nobody takes it for bad luck. */
export function Arranged({ topic, trace }: { readonly topic: Topic; readonly trace: Trace }) {
  const t = useMessages(messages);
  const { raceFault } = variantOf(topic.lesson, topic.variant);
  const { nodes } = trace.subject;
  if (trace.mode !== "race" || (!raceFault && nodes === 0)) return null;
  return (
    <p className="small muted">
      {raceFault && (
        <>
          <strong>{t("injected")}</strong> <FaultSentence fault={raceFault} />{" "}
        </>
      )}
      {nodes > 0 && t("standIn", { nodes })}
    </p>
  );
}
