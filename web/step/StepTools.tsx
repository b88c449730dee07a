import type { ReactNode } from "react";
import { useShortcuts } from "../app/shortcuts.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";
import { type Change, redo, restart, type Stepping, undo } from "./stepping.ts";

interface Props {
  readonly state: Stepping;
  readonly onChange: (change: Change) => void;
  /** Without it, the learner gets no help. */
  readonly help:
    | { readonly running: boolean; readonly toggle: () => void; readonly finish: () => void }
    | undefined;
}

export function StepTools({ state: { tip, view }, onChange, help }: Props) {
  const t = useMessages(messages);
  useShortcuts({ z: () => onChange(undo), y: () => onChange(redo) });
  const played = view.schedule.length;
  const tool = (label: string, onClick: () => void, enabled: boolean, icon?: ReactNode) => (
    <button type="button" className="button" disabled={!enabled} onClick={onClick}>
      {icon} {label}
    </button>
  );
  return (
    <div className="step-tools row tight">
      {tool(t("undo"), () => onChange(undo), played > 0, <Icon name="undo" />)}
      {tool(t("redo"), () => onChange(redo), played < tip.schedule.length, <Icon name="redo" />)}
      {tool(t("restart"), () => onChange(restart), played > 0)}
      {help && tool(t("finish"), help.finish, view.moves.length > 0)}
      {help && (
        <button type="button" className="button" onClick={help.toggle}>
          <Icon name={help.running ? "stop" : "bolt"} /> {t(help.running ? "cancel" : "showMe")}
        </button>
      )}
    </div>
  );
}
