import { useMessages } from "../i18n/messages.ts";
import { delays } from "../parts/delays.ts";
import { useStore } from "../storage/store.ts";
import { ReloadButton } from "./Boundary.tsx";
import { messages } from "./messages.ts";

/** Says why a lazily loaded part has not arrived yet. */
export function DelayNotice() {
  const t = useMessages(messages);
  const reasons = [...useStore(delays).values()];
  if (reasons.length === 0) return null;
  const missing = reasons.includes("missing");
  return (
    <div className="delay notice warn row held-back" role="status" data-testid="delay">
      <p>{t(missing ? "partMissing" : "partDelayed")}</p>
      {missing && <ReloadButton />}
    </div>
  );
}
