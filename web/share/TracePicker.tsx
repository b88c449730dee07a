import { useEffect, useEffectEvent } from "react";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";

interface Props {
  readonly small: boolean;
  readonly onFile: (file: File) => void;
}

/** Takes a file that is picked, or dropped anywhere on the page. The browser would navigate to a drop that missed. */
export function TracePicker({ small, onFile }: Props) {
  const t = useMessages(messages);
  const take = (files: FileList | null | undefined) => files?.[0] && onFile(files[0]);
  const onDrop = useEffectEvent((event: DragEvent) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  useEffect(() => {
    const shown = new AbortController();
    addEventListener("dragover", (event) => event.preventDefault(), shown);
    addEventListener("drop", onDrop, shown);
    return () => shown.abort();
  }, []);

  return (
    <div className={`trace-picker row ${small ? "beside-trace" : ""}`}>
      <label className={`button ${small ? "" : "primary large"}`}>
        {t("choose")}
        <input
          type="file"
          accept=".json,application/json"
          className="visually-hidden"
          onChange={({ target }) => {
            take(target.files);
            // Clearing the input lets the user choose the same file again.
            target.value = "";
          }}
        />
      </label>
      {!small && <span className="muted">{t("drop")}</span>}
    </div>
  );
}
