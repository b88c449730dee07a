import type { Topic } from "../../../server/wire/room-responses.ts";
import { Code } from "../activity/Code.tsx";
import { useExhibit } from "../activity/exhibit.ts";
import { Recording } from "../activity/Recording.tsx";
import type { Controls } from "./controls.ts";

interface Props {
  readonly controls: Controls;
  readonly topic: Topic;
  readonly compact?: boolean;
}

/** The trace that the room is shown, whose cursor the whole room follows; until there is one, the lesson's code. */
export function Led({ controls, topic, compact }: Props) {
  const trace = useExhibit(controls.view);
  if (!trace) return <Code topic={topic} />;
  const race = trace.mode === "race";
  return (
    <Recording
      key={race ? controls.view.exhibit?.id : trace.subject.threads}
      topic={topic}
      trace={trace}
      compact={compact}
      keys
      autoplay={race && controls.playing}
      cursor={controls.at}
      onCursor={controls.moveCursor}
    />
  );
}
