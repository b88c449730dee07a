import type { Subject } from "../../engine/trace/trace.ts";
import { raceFaultOf } from "../../lessons/catalog.ts";
import type { RaceFault } from "../../lessons/lesson.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import type { ChangeSelection, Selection } from "../workbench/selection.ts";
import { messages } from "./messages.ts";

export function FaultSentence({ fault }: { readonly fault: RaceFault }) {
  const t = useMessages(messages);
  const { kind, after, command, reply, ms = 0, nodes = [1] } = fault;
  const name = command ?? "any";
  const trigger = reply === undefined ? t("nthCommand", { name, after }) : t("answered", { name, reply });
  return t(kind, { trigger, ms, nodes: nodes.join(", "), count: nodes.length });
}

interface Props {
  readonly selection: Selection;
  readonly subject: Subject;
  readonly onChange: ChangeSelection;
}

/** Tells the user what is artificial in a live race: an injected fault, or one server standing in for several. */
export function RaceNotes({ selection, subject, onChange }: Props) {
  const t = useMessages(messages);
  const raceFault = raceFaultOf(selection);
  if (!raceFault && subject.nodes === 0) return null;
  return (
    <div className="race-notes notice" data-testid="race-notes">
      {raceFault && (
        <label>
          <input
            type="checkbox"
            checked={selection.fault !== "off"}
            onChange={({ target }) => onChange({ fault: target.checked ? undefined : "off" })}
          />{" "}
          <strong>
            <Icon name="bolt" /> {t("inject")}
          </strong>{" "}
          <FaultSentence fault={raceFault} />
        </label>
      )}
      {subject.nodes > 0 && <p>{t("standIn", { nodes: subject.nodes })}</p>}
    </div>
  );
}
