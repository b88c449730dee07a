import { type ComponentProps, useMemo } from "react";
import { lessonOf } from "../../../lessons/catalog.ts";
import type { Topic } from "../../../server/wire/room-responses.ts";
import Step from "../../step/Step.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";

type Props = Omit<ComponentProps<typeof Step>, "source" | "code"> & { readonly topic: Topic };

/** Step, with the threads and parameters that the server will run the schedule with. */
export function Steering({ topic: { lesson, variant }, ...props }: Props) {
  const code = useScenarioFile(lesson, variant)?.code;
  const source = useMemo(
    () => ({ kind: "lesson", lesson, variant, threads: lessonOf(lesson).stepThreads }) as const,
    [lesson, variant],
  );
  return code && <Step {...props} source={source} code={code} />;
}
