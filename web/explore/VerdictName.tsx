import type { SearchReport } from "../../engine/search/report.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";

export const VERDICT_TONES = { holds: "good", broken: "bad", incomplete: "warn" } as const;

const ICONS = { holds: "check", broken: "cross", incomplete: "stop" } as const;

export function VerdictName({ verdict }: Pick<SearchReport, "verdict">) {
  const t = useMessages(messages);
  return (
    <>
      <Icon name={ICONS[verdict]} /> {t(verdict)}
    </>
  );
}
