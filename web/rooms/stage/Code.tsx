import type { Topic } from "../../../server/wire/room-responses.ts";
import { SourceView } from "../../trace/SourceView.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";

export function Code({ topic }: { readonly topic: Topic }) {
  const code = useScenarioFile(topic.lesson, topic.variant)?.code;
  return <div className="stage-code">{code && <SourceView text={code} />}</div>;
}
