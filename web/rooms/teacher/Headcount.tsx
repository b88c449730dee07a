import type { RoomParts } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";

export function Headcount({ roster: { learners, locked } }: { readonly roster: RoomParts["roster"] }) {
  const t = useMessages(messages);
  const here = learners.filter(({ present }) => present).length;
  return (
    <span className="row tight" role="status">
      <span className={`badge ${here > 0 ? "good" : ""}`}>{t("teacher.here", { here })}</span>
      {here < learners.length && (
        <span className="badge">{t("teacher.away", { away: learners.length - here })}</span>
      )}
      {locked && <span className="badge warn">{t("teacher.locked")}</span>}
    </span>
  );
}
