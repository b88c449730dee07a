import { useState } from "react";
import type { Slide } from "../../../server/wire/room-requests.ts";
import type { Topic } from "../../../server/wire/room-responses.ts";
import { SlideView, Steering } from "../activity/lazy.ts";
import { Rejoin } from "./Following.tsx";

/** The teacher's slide, until the learner opens one of its search's schedules for themselves. */
export function FollowingSlide({ topic, slide }: { readonly topic: Topic; readonly slide: Slide }) {
  const [opened, setOpened] = useState<{ steps: string | undefined }>();
  const open = (steps: string | undefined) => setOpened({ steps });
  if (!opened) return <SlideView topic={topic} slide={slide} onOpen={open} />;
  return (
    <>
      <Steering topic={topic} steps={opened.steps} onSteps={open} />
      <Rejoin onClick={() => setOpened(undefined)} />
    </>
  );
}
