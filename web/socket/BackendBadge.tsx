import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import { connection } from "./client.ts";
import { messages } from "./messages.ts";

const TONES = { connecting: "muted", online: "good", offline: "bad" };

export function BackendBadge() {
  const t = useMessages(messages);
  const state = useStore(connection);
  const label =
    state.status !== "online"
      ? t(state.status)
      : state.backend.kind === "builtin"
        ? t("builtin")
        : state.backend.label;
  return (
    <span className={`badge ${TONES[state.status]}`} role="status" data-testid="backend">
      <span aria-hidden="true">{state.status === "online" ? "●" : "○"}</span>
      {label}
    </span>
  );
}
