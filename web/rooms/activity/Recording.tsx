import type { ComponentProps, CSSProperties } from "react";
import type { Topic } from "../../../server/wire/room-responses.ts";
import { TraceView } from "../../trace/TraceView.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";
import { Arranged } from "./Arranged.tsx";

type Props = Omit<ComponentProps<typeof TraceView>, "source"> & { readonly topic: Topic };

/** A trace with its lesson's code. */
export function Recording({ topic, ...props }: Props) {
  const view = <TraceView {...props} source={useScenarioFile(topic.lesson, topic.variant)?.code} />;
  const { threads, nodes, locks } = props.trace.subject;
  const size = { "--lanes": threads + locks.length * Math.max(nodes, 1) } as CSSProperties;
  return (
    <div className={`stack tight ${props.compact ? "card recording" : ""}`} style={size}>
      <Arranged topic={topic} trace={props.trace} />
      {view}
    </div>
  );
}
