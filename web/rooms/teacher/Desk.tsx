import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import { Activities } from "./Activities.tsx";
import { Board } from "./Board.tsx";
import type { TeacherProps } from "./controls.ts";
import { ExportButton } from "./ExportButton.tsx";
import { Headcount } from "./Headcount.tsx";
import { Manage } from "./Manage.tsx";
import { NextButton } from "./NextButton.tsx";

export function Desk({ secret, ...props }: TeacherProps & { readonly secret: string }) {
  const { code, room, controls } = props;
  const t = useMessages(messages);
  const { current } = room;

  return (
    <div className="page stack teacher-desk" data-activity={current.kind} data-online={controls.view.online}>
      <div className="row spread">
        <div className="row">
          <h1>{t("room", { code })}</h1>
          <Headcount roster={room.roster} />
        </div>
        <div className="row">
          <a className="button" href={`/workshop/${code}/present`} target="presenter">
            {t("teacher.present")}
          </a>
          <ExportButton {...props} secret={secret} />
          <Manage {...props} secret={secret} />
        </div>
      </div>
      <div className="card stack tight desk-bar">
        <div className="row spread">
          <Activities {...props} />
          <NextButton {...props} />
        </div>
        <p className="muted small">
          {t(current.kind === "poll" && current.result ? "tip.revealed" : `tip.${current.kind}`)}
        </p>
      </div>
      <Problem answer={controls.answer} />
      <Board {...props} />
    </div>
  );
}
