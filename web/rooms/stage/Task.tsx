import type { ChallengeActivity } from "../../../server/wire/room-responses.ts";
import { Prose } from "../../course/Prose.tsx";
import { useTexts } from "../../workbench/lesson-files.ts";
import { Heading } from "./Heading.tsx";

export function Task({ stage }: { readonly stage: ChallengeActivity }) {
  return (
    <Heading stage={stage}>
      <Prose text={useTexts(stage.lesson)?.challenge ?? "…"} />
    </Heading>
  );
}
