import type { RoomParts } from "../../../server/wire/room-responses.ts";
import type { RoomConnection } from "../room-connection.ts";
import type { Outbox } from "./outbox.ts";

export interface PhoneProps<Shown> {
  readonly code: string;
  readonly connection: RoomConnection;
  readonly you: RoomParts["you"];
  readonly current: Shown;
  readonly outbox: Outbox;
}
