import type { NodeMove } from "../../engine/schedule/move.ts";
import { useMessages } from "../i18n/messages.ts";
import { spell } from "../share/steps.ts";
import { messages } from "./messages.ts";

interface Props {
  readonly moves: readonly NodeMove[];
  readonly folded: boolean;
  readonly onMove: (move: NodeMove) => void;
}

export function NodeFaults({ moves, folded, onMove }: Props) {
  const t = useMessages(messages);
  if (moves.length === 0) return null;
  return (
    <details className="node-faults" open={!folded}>
      <summary className="small muted">{t("nodes")}</summary>
      <div className="row">
        {[...new Set(moves.map(({ node }) => node))].map((node) => (
          <fieldset key={node} className="row tight">
            <legend className="small muted">{t("node", { node })}</legend>
            {moves
              .filter((move) => move.node === node)
              .map((move) => (
                <button key={spell(move)} type="button" className="button small" onClick={() => onMove(move)}>
                  {t(`${move.kind}Offer`, move)}
                </button>
              ))}
          </fieldset>
        ))}
      </div>
    </details>
  );
}
