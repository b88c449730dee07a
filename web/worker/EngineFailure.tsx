import { use, useEffect } from "react";
import { ErrorDetail } from "../app/ErrorDetail.tsx";
import { useMessages } from "../i18n/messages.ts";
import { OnFailure } from "./failure-context.ts";
import { messages } from "./messages.ts";
import { WorkerError } from "./watched-worker.ts";

interface Props {
  readonly error: unknown;
  /** Says what could not be done. The default is that the scenario cannot be run. */
  readonly title?: string;
  readonly onRetry?: () => void;
}

/** Says why a call to the worker failed. */
export function EngineFailure({ error, title, onRetry }: Props) {
  const t = useMessages(messages);
  const onFailure = use(OnFailure);
  useEffect(() => onFailure?.(error), [onFailure, error]);
  return (
    <div className="notice bad row spread" role="alert">
      {error instanceof WorkerError ? (
        <p>{t(error.fault)}</p>
      ) : (
        <p>
          <strong>{title ?? t("refused")}</strong> <ErrorDetail error={error} />
        </p>
      )}
      {onRetry && (
        <button type="button" className="button" onClick={onRetry}>
          {t("retry")}
        </button>
      )}
    </div>
  );
}
