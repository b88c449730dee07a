import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";
import type { Drafting } from "./use-draft.ts";

/** Says when a link's code could not be read, and when the code on screen is not the stored draft. */
export function DraftNotices({ draft }: { readonly draft: Drafting }) {
  const t = useMessages(messages);
  return (
    <>
      {draft.linkError && (
        <p className="notice bad" role="alert">
          {t(draft.linkError.fault)}
        </p>
      )}
      {draft.unsaved && (
        <p className="notice bad" role="alert">
          {t("unsaved")}
        </p>
      )}
      {draft.borrowed && (
        <div className="notice warn row spread" role="status">
          <p>{t("borrowed")}</p>
          <div className="row">
            <button type="button" className="button" onClick={draft.backToOwn}>
              {t("backToOwn")}
            </button>
            <button type="button" className="button" onClick={draft.keepBorrowed}>
              {t("keepBorrowed")}
            </button>
          </div>
        </div>
      )}
    </>
  );
}
