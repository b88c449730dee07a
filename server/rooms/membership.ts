/** Who is in a room: opening it, joining, removing, locking and deleting. */
import { MAX_LEARNERS } from "../wire/room-limits.ts";
import { withoutBlanks } from "../wire/room-requests.ts";
import type { CreatedRoom } from "../wire/room-responses.ts";
import { commit, type Storage } from "./commit.ts";
import { clearExhibit } from "./current.ts";
import { requireSpace } from "./mirror.ts";
import { Refused, removed } from "./refused.ts";
import { hashOf, newCode, newId, newSecret } from "./secrets.ts";
import { RoomState } from "./state.ts";
import { FORMAT_VERSION } from "./stored-format.ts";
import { Transaction } from "./transaction.ts";

export async function createRoom(storage: Storage): Promise<CreatedRoom> {
  const created = { code: newCode(), secret: newSecret() };
  const change = new Transaction(new RoomState({}));
  change.set("room", "", { version: FORMAT_VERSION, secretHash: hashOf(created.secret), invite: newId() });
  return (await commit(storage, created.code, change)) > 0 ? created : createRoom(storage);
}

/** Nicknames that would look the same on a projector count as one. */
const folded = (name: string) => withoutBlanks(name.normalize("NFKC")).toLowerCase();

export function join(change: Transaction, id: string, name: string | undefined): void {
  if (change.get("removed", id)) throw removed();
  if (change.get("learner", id)) return;
  if (change.get("locked")) throw new Refused("locked", "The teacher has locked this room.");
  if (name === undefined) throw new Refused("name-needed", "Give a nickname to join.");
  if (change.get("name", folded(name))) throw new Refused("name-taken", "Someone here has that nickname.");
  if (change.state.all("learner").size >= MAX_LEARNERS) {
    throw new Refused("full", `A room holds ${MAX_LEARNERS} learners.`);
  }
  requireSpace(change);
  change.set("learner", id, { name, at: Date.now() });
  change.set("name", folded(name), id);
}

/** The learner's votes and attempts go too. A thread of theirs falls to the teacher. */
export function remove(change: Transaction, id: string): void {
  const learner = change.get("learner", id);
  if (!learner) return;
  change.set("removed", id, true);
  change.delete("learner", id);
  for (const [name, owner] of change.state.all("name")) if (owner === id) change.delete("name", name);
  for (const table of ["vote", "attempt"] as const) {
    for (const key of change.state.all(table).keys()) if (key.endsWith(`:${id}`)) change.delete(table, key);
  }
  if (change.get("exhibit")?.learner === id) clearExhibit(change);
}

export function deleteRoom(change: Transaction): void {
  change.staleKeys = change.get("keys") ?? [];
  change.delete("room");
}
