import { type ComponentProps, useMemo } from "react";
import type { Topic } from "../../../server/wire/room-responses.ts";
import Step from "../../step/Step.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";
import { sourceOf } from "./source.ts";

type Props = Omit<ComponentProps<typeof Step>, "source" | "code"> & { readonly topic: Topic };

export function Steering({ topic: { lesson, variant }, ...props }: Props) {
  const code = useScenarioFile(lesson, variant)?.code;
  const source = useMemo(() => sourceOf({ lesson, variant }), [lesson, variant]);
  return code && <Step {...props} source={source} code={code} />;
}
