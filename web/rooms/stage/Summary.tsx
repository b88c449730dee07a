import type { FollowActivity } from "../../../server/wire/room-responses.ts";
import { Prose } from "../../course/Prose.tsx";
import { useTexts } from "../../workbench/lesson-files.ts";
import { Heading } from "./Heading.tsx";

export function Summary({ stage }: { readonly stage: FollowActivity }) {
  return (
    <Heading stage={stage}>
      <Prose text={useTexts(stage.lesson)?.summary ?? "…"} />
    </Heading>
  );
}
