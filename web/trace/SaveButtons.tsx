import { useState } from "react";
import { messageOf } from "../../engine/scenario/errors.ts";
import { useLanguage } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import type { Format, Shown } from "./save.tsx";

const FORMATS: readonly Format[] = ["json", "svg", "png"];

export function SaveButtons(shown: Shown) {
  const { t } = shown.presentation;
  const language = useLanguage();
  const [failure, setFailure] = useState("");
  const run = (format: Format) =>
    import("./save.tsx")
      .then(({ save }) => save(format, shown, language))
      .then(
        () => setFailure(""),
        (error) => setFailure(messageOf(error)),
      );

  return (
    <div className="row tight">
      {failure && (
        <span className="notice bad" role="alert">
          {t("notSaved", { failure })}
        </span>
      )}
      {FORMATS.map((format) => (
        <button key={format} type="button" className="button quiet small" onClick={() => run(format)}>
          <Icon name="download" /> {format === "json" ? t("saveTrace") : format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
