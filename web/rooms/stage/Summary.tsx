import type { FollowStage } from "../../../server/wire/room-responses.ts";
import { Prose } from "../../course/Prose.tsx";
import { useTexts } from "../../workbench/lesson-files.ts";
import { Heading } from "./Heading.tsx";

export function Summary({ stage }: { readonly stage: FollowStage }) {
  return (
    <Heading stage={stage}>
      <Prose text={useTexts(stage.lesson)?.summary ?? "…"} />
    </Heading>
  );
}
