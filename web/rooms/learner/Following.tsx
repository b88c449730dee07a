import { useState } from "react";
import type { Topic } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { useStore } from "../../storage/store.ts";
import { Code } from "../activity/Code.tsx";
import { useExhibit } from "../activity/exhibit.ts";
import { Recording } from "../activity/Recording.tsx";
import { messages } from "../messages.ts";
import type { RoomConnection } from "../room-connection.ts";

interface Props {
  readonly connection: RoomConnection;
  readonly topic: Topic;
  readonly compact?: boolean;
}

/** The trace that the room is shown, at the teacher's cursor until the learner moves it, or else the lesson's code. */
export function Following({ connection, topic, compact }: Props) {
  const view = useStore(connection.view);
  const trace = useExhibit(view);
  const [own, setOwn] = useState<{ exhibit: string | undefined; at: number }>();
  if (!trace) return <Code topic={topic} />;
  const exhibit = view.exhibit?.id;
  const teachers = view.cursor?.at ?? 0;
  const mine = own && own.exhibit === exhibit ? own.at : undefined;
  return (
    <>
      <Recording
        key={trace.mode === "race" ? exhibit : trace.mode}
        topic={topic}
        trace={trace}
        compact={compact}
        cursor={mine ?? teachers}
        onCursor={(at) => setOwn(at === teachers && mine === undefined ? undefined : { exhibit, at })}
      />
      {mine !== undefined && <Rejoin onClick={() => setOwn(undefined)} />}
    </>
  );
}

export function Rejoin({ onClick }: { readonly onClick: () => void }) {
  const t = useMessages(messages);
  return (
    <button type="button" className="button primary large rejoin" onClick={onClick}>
      {t("learner.rejoin")}
    </button>
  );
}
