import { useState } from "react";
import { useMessages } from "../../i18n/messages.ts";
import { download } from "../../trace/download.ts";
import { callRooms } from "../http.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import type { Answer } from "../room-connection.ts";
import { Activities } from "./Activities.tsx";
import { Board } from "./Board.tsx";
import type { TeacherProps } from "./controls.ts";
import { Headcount } from "./Headcount.tsx";
import { Manage } from "./Manage.tsx";
import { NextButton } from "./NextButton.tsx";

export function Desk({ secret, ...props }: TeacherProps & { readonly secret: string }) {
  const { code, room, controls } = props;
  const t = useMessages(messages);
  const [failure, setFailure] = useState<Answer>();
  const { current } = room;

  async function exportResults() {
    const response = await callRooms(`/${code}/results.csv`, {
      headers: { authorization: `Bearer ${secret}` },
    });
    if (typeof response === "string") return setFailure(response);
    setFailure(undefined);
    download(`racelab-${code}.csv`, await response.blob());
  }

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
          <button type="button" className="button" onClick={exportResults}>
            {t("teacher.export")}
          </button>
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
      <Problem answer={controls.view.online ? (failure ?? controls.answer) : "offline"} />
      <Board {...props} />
    </div>
  );
}
