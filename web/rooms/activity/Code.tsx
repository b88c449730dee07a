import type { CSSProperties } from "react";
import type { Topic } from "../../../server/wire/room-responses.ts";
import { SourceView } from "../../trace/SourceView.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";

export function Code({ topic }: { readonly topic: Topic }) {
  const code = useScenarioFile(topic.lesson, topic.variant)?.code;
  const size = { "--lines": code?.split("\n").length ?? 1 } as CSSProperties;
  return (
    <div className="activity-code" style={size}>
      {code && <SourceView text={code} />}
    </div>
  );
}
