import { ROOMS_PATH } from "../../server/wire/room-limits.ts";
import type { Answer } from "./room-connection.ts";

/** A request to the rooms' HTTP routes: the response if it succeeded, and otherwise why not. */
export async function callRooms(path: string, init: RequestInit): Promise<Response | Answer> {
  try {
    const response = await fetch(ROOMS_PATH + path, init);
    return response.ok ? response : ((await response.json()).reason ?? "unavailable");
  } catch {
    return "offline";
  }
}
