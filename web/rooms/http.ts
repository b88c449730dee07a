import { ROOMS_PATH } from "../../server/wire/room-limits.ts";
import type { Answer } from "./room-connection.ts";

const ANSWER_WITHIN_MS = 10_000;

/** A request to the rooms' HTTP routes: the response if it succeeded, and otherwise why not. */
export async function callRooms(path: string, init: RequestInit): Promise<Response | Answer> {
  try {
    const response = await fetch(ROOMS_PATH + path, {
      ...init,
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
    return response.ok ? response : ((await response.json()).reason ?? "unavailable");
  } catch {
    return "unanswered";
  }
}

export function fetchResults(code: string, secret: string): Promise<Response | Answer> {
  return callRooms(`/${code}/results.csv`, { headers: { authorization: `Bearer ${secret}` } });
}
