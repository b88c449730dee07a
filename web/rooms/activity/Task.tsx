import type { ChallengeActivity } from "../../../server/wire/room-responses.ts";
import { Prose } from "../../course/Prose.tsx";
import { useTexts } from "../../workbench/lesson-files.ts";
import { Heading } from "./Heading.tsx";

export function Task({ current }: { readonly current: ChallengeActivity }) {
  return (
    <Heading current={current}>
      <Prose text={useTexts(current.lesson)?.challenge ?? "…"} />
    </Heading>
  );
}
