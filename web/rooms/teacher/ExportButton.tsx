import { useState } from "react";
import { useMessages } from "../../i18n/messages.ts";
import { download } from "../../trace/download.ts";
import { useDelivery } from "../delivery.ts";
import { fetchResults } from "../http.ts";
import { messages } from "../messages.ts";
import { isTemporary } from "../room-connection.ts";
import type { TeacherProps } from "./controls.ts";

/** An export that is asked for during an outage is downloaded when the outage ends. */
export function ExportButton({ code, secret, controls }: TeacherProps & { readonly secret: string }) {
  const t = useMessages(messages);
  const [wanted, setWanted] = useState<"asked" | "delayed">();

  useDelivery(controls.connection, wanted, async () => {
    const response = await fetchResults(code, secret);
    const file =
      typeof response === "string" ? response : await response.blob().catch(() => "unanswered" as const);
    const answer = typeof file === "string" ? file : "done";
    if (typeof file !== "string") download(`racelab-${code}.csv`, file);
    setWanted(isTemporary(answer) ? "delayed" : undefined);
    return answer;
  });

  const waiting = wanted === "delayed" || (wanted && !controls.view.online);
  return (
    <button
      type="button"
      className="button"
      disabled={wanted !== undefined}
      onClick={() => setWanted("asked")}
    >
      {t(waiting ? "teacher.exportWaiting" : "teacher.export")}
    </button>
  );
}
