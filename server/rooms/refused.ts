import type { Refusal } from "../wire/room-responses.ts";

/** A request that a room turns down. The page words `reason`; the message is for other clients. */
export class Refused extends Error {
  override readonly name = "Refused";
  readonly reason: Refusal;

  constructor(reason: Refusal, message: string) {
    super(message);
    this.reason = reason;
  }
}

export const noRoom = () => new Refused("no-room", "There is no such room.");
export const removed = () => new Refused("removed", "The teacher has removed you from this room.");
export const over = () => new Refused("over", "That activity is over.");
