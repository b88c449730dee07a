import { useState } from "react";
import { offersOf } from "./offers.ts";
import { type Choice, patched, type Selection } from "./selection.ts";
import { Workbench } from "./Workbench.tsx";

/** A lesson's workbench inside another page, whose address it leaves alone. A new `key` starts it afresh. */
export default function LessonWorkbench({ lesson, variant }: Choice) {
  const [selection, setSelection] = useState<Selection>({ lesson, variant, mode: "race", params: {} });
  return (
    <Workbench
      selection={selection}
      offers={offersOf(selection.lesson)}
      onChange={(patch) => setSelection((before) => patched(before, patch))}
    />
  );
}
