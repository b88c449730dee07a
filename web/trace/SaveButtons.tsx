import { type RefObject, useState } from "react";
import { messageOf } from "../../engine/scenario/errors.ts";
import { Icon } from "../styles/Icon.tsx";
import type { Moment, Presentation } from "./presentation.ts";
import type { Format } from "./save.ts";

interface Props {
  readonly presentation: Presentation;
  readonly moment: Moment;
  readonly box: RefObject<HTMLElement | null>;
}

const FORMATS: readonly Format[] = ["json", "svg", "png"];

export function SaveButtons({ presentation, moment, box }: Props) {
  const { t } = presentation;
  const [failure, setFailure] = useState("");
  const run = (format: Format) =>
    import("./save.ts")
      .then(({ save }) => save(format, presentation, moment, box.current))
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
