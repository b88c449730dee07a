import * as z from "zod/mini";
import type { Invitation } from "../../../server/wire/room-responses.ts";
import { useStore } from "../../storage/store.ts";
import { createStored } from "../../storage/stored.ts";

/** Which of a laptop's several addresses the teacher picked. Stored, so that the presenter view follows. */
export const chosenOrigin = createStored(
  "racelab.join-origin",
  z.object({ version: z.literal(1), origin: z.string() }),
  {
    version: 1,
    origin: "",
  },
);

/** Where phones can reach the room. If the teacher came over a network, that address is known to work. */
export function useJoinOrigins({ local, origins: own }: Invitation) {
  const origins = local ? own : [location.origin];
  const { origin } = useStore(chosenOrigin);
  return { origins, origin: origins.includes(origin) ? origin : origins[0] };
}
