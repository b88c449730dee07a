/**
 * Checks codes and secrets, and limits guessing. Only wrong guesses count against an address. The teacher, a
 * returning learner and anyone with the QR code's invitation get in regardless, so one guesser cannot shut
 * out the hall that shares their address.
 */
import type { Redis } from "ioredis";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Greeting, WithoutId } from "../wire/room-requests.ts";
import { noRoom, Refused } from "./refused.ts";
import { hashOf, learnerIdOf, matches } from "./secrets.ts";
import { RoomState } from "./state.ts";
import { fieldOf, roomKey } from "./stored-format.ts";

export const WRONG_GUESSES_A_MINUTE = 200;
export const ROOMS_AN_HOUR = 60;

export class EntryGuard {
  readonly #redis: Redis;
  readonly #guesses = new RateLimiterMemory({ points: WRONG_GUESSES_A_MINUTE, duration: 60 });
  readonly #rooms = new RateLimiterMemory({ points: ROOMS_AN_HOUR, duration: 60 * 60 });

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async allowNewRoom(address: string): Promise<void> {
    await this.#rooms.consume(address).catch(() => {
      throw new Refused("too-many", `One address may open ${ROOMS_AN_HOUR} rooms an hour.`);
    });
  }

  /** A wrong secret is answered exactly as a wrong code is. */
  async check(address: string, greeting: WithoutId<Greeting>): Promise<void> {
    const standing = await this.#standingOf(greeting);
    if (standing === "proven") return;
    const spent = await (standing === "wrong" ? this.#guesses.penalty(address) : this.#guesses.get(address));
    if (spent && spent.consumedPoints > WRONG_GUESSES_A_MINUTE) {
      throw new Refused(
        "too-many",
        "Too many wrong codes from this address. Scan the QR code, or wait a minute.",
      );
    }
    if (standing === "wrong") throw noRoom();
  }

  async #standingOf(greeting: WithoutId<Greeting>): Promise<"proven" | "code-only" | "wrong"> {
    if (!/^\w+$/.test(greeting.code)) return "wrong";
    const learner = fieldOf("learner", greeting.type === "join" ? learnerIdOf(greeting.token) : "");
    const [text, known] = await this.#redis.hmget(roomKey(greeting.code), fieldOf("room"), learner);
    const room = text && new RoomState({ [fieldOf("room")]: text }).get("room");
    if (!room) return "wrong";
    if (greeting.type === "teach") return matches(greeting.secret, room.secretHash) ? "proven" : "wrong";
    return known || matches(greeting.invite ?? "", hashOf(room.invite)) ? "proven" : "code-only";
  }
}
