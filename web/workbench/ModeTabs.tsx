import type { KeyboardEvent } from "react";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";
import { MODES, type Mode } from "./selection.ts";

const ARROWS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  readonly mode: Mode;
  readonly panelId: string;
  readonly onChange: (mode: Mode) => void;
}

export function ModeTabs({ mode, panelId, onChange }: Props) {
  const t = useMessages(messages);

  function onKeyDown(event: KeyboardEvent<HTMLDivElement>) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const tabs = [...event.currentTarget.querySelectorAll("button")];
    const next = tabs.at((MODES.indexOf(mode) + step) % MODES.length);
    next?.focus();
    next?.click();
  }

  return (
    <div className="tabs" role="tablist" aria-label={t("modes")} onKeyDown={onKeyDown}>
      {MODES.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          aria-selected={each === mode}
          aria-controls={panelId}
          tabIndex={each === mode ? 0 : -1}
          onClick={() => onChange(each)}
        >
          {t(each)}
        </button>
      ))}
    </div>
  );
}
