import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { useMemo } from "react";
import type { Trace } from "../../../engine/trace/trace.ts";
import type { RoomView } from "../room-connection.ts";

/** The trace that the room is shown. */
export function useExhibit({ exhibit }: RoomView): Trace | undefined {
  const packed = exhibit?.packed;
  return useMemo(() => packed && JSON.parse(strFromU8(gunzipSync(strToU8(atob(packed), true)))), [packed]);
}
