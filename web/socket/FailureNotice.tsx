import { ErrorDetail } from "../app/ErrorDetail.tsx";
import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import { connection, RequestError } from "./client.ts";
import { messages } from "./messages.ts";

/** For these codes the error's own message is left out: it would repeat the notice, or show a raw address. */
const SAID_IN_FULL = ["connection-lost", "redis-down"];

interface Props {
  readonly error: unknown;
  readonly onRetry: () => void;
}

/** Says why a request failed, and what to do next. */
export function FailureNotice({ error, onRetry }: Props) {
  const t = useMessages(messages);
  const online = useStore(connection).status === "online";
  const code = error instanceof RequestError ? error.code : "internal";
  const lost = code === "connection-lost";
  return (
    <div className={`notice row spread ${lost && online ? "warn" : "bad"}`} role="alert">
      <p>
        <strong>{t(lost && online ? "reconnected" : code)}</strong>{" "}
        {!SAID_IN_FULL.includes(code) && <ErrorDetail error={error} />}
      </p>
      <button type="button" className="button" onClick={onRetry}>
        {t("retry")}
      </button>
    </div>
  );
}
