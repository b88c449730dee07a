import { variantOf } from "../../../lessons/catalog.ts";
import type { PollActivity } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";
import { Heading } from "./Heading.tsx";

export function Question({ poll }: { readonly poll: PollActivity }) {
  const t = useMessages(messages);
  const { lesson, variant, threads, amount, balance } = poll;
  const fault = variantOf(lesson, variant).raceFault?.kind;
  return (
    <Heading current={poll}>
      {t("poll.question", { threads, amount, balance })}
      {fault && <span className="activity-aside">{t(`fault.${fault}`)}</span>}
    </Heading>
  );
}
