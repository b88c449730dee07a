import type { FollowActivity } from "../../../server/wire/room-responses.ts";
import { Prose } from "../../course/Prose.tsx";
import { useTexts } from "../../workbench/lesson-files.ts";
import { Heading } from "./Heading.tsx";

export function Summary({ current }: { readonly current: FollowActivity }) {
  return (
    <Heading current={current}>
      <Prose text={useTexts(current.lesson)?.summary ?? "…"} />
    </Heading>
  );
}
