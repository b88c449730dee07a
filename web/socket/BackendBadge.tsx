import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import { connection } from "./client.ts";
import { messages } from "./messages.ts";

/** Names the Redis that races run on, or says which part of the way to it is down. */
export function BackendBadge() {
  const t = useMessages(messages);
  const state = useStore(connection);
  if (state.status !== "online")
    return <Badge tone={state.status === "offline" ? "bad" : "muted"} label={t(state.status)} />;
  if (state.redisDown) return <Badge tone="bad" label={t("redisDown")} />;
  return <Badge tone="good" label={state.backend.kind === "builtin" ? t("builtin") : state.backend.label} />;
}

function Badge({ tone, label }: { readonly tone: "good" | "bad" | "muted"; readonly label: string }) {
  return (
    <span className={`badge ${tone}`} role="status" data-testid="backend">
      <span aria-hidden="true">{tone === "good" ? "●" : "○"}</span>
      {label}
    </span>
  );
}
