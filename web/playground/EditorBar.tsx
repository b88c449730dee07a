import { FILE_NAME } from "../../runtime/quickjs/module.ts";
import { useMessages } from "../i18n/messages.ts";
import { CopyLink } from "../share/CopyLink.tsx";
import { download } from "../trace/download.ts";
import { messages } from "./messages.ts";
import { StartPicker } from "./StartPicker.tsx";
import type { Start } from "./start.ts";
import type { Drafting } from "./use-draft.ts";

export const THREAD_COUNTS = [1, 2, 3, 4, 5, 6, 8, 10];

interface Props {
  readonly start: Start;
  readonly original: string;
  readonly draft: Drafting;
  readonly threads: number | undefined;
  readonly stepping: boolean;
}

/** The playground's heading and controls. */
export function EditorBar({ start, original, draft, threads, stepping }: Props) {
  const { go } = draft;
  const t = useMessages(messages);
  return (
    <div className="row spread">
      <div className="row">
        <h1>{t("title")}</h1>
        <StartPicker start={start} />
        {start.kind !== "exercise" && (
          <label className="field inline">
            {t("threads")}
            <select
              className="input"
              value={threads ?? "code"}
              onChange={({ target }) => go({ threads: target.value, steps: undefined })}
            >
              <option value="code">{t("asInCode")}</option>
              {THREAD_COUNTS.map((count) => (
                <option key={count}>{count}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      <div className="row">
        {!stepping && (
          <>
            <button
              type="button"
              className="button quiet"
              disabled={draft.code === original}
              onClick={() => draft.edit(original)}
            >
              {t("reset")}
            </button>
            <button
              type="button"
              className="button"
              onClick={() => download(FILE_NAME, new Blob([draft.code]))}
            >
              {t("download")}
            </button>
            <CopyLink beforeCopy={draft.settle} />
          </>
        )}
        <button
          type="button"
          className="button primary"
          onClick={() => go({ mode: stepping ? undefined : "step" })}
        >
          {t(stepping ? "backToEditor" : "step")}
        </button>
      </div>
    </div>
  );
}
