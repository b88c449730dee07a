import pLimit from "p-limit";
import { Audience } from "./audience.ts";
import type { Storage } from "./commit.ts";
import { Mirror } from "./mirror.ts";
import { announce, HEARTBEAT_MS } from "./presence.ts";
import type { Sender } from "./sender.ts";

/** Changes in who is present are batched for this long, so that a hall joining at once costs few writes. */
const ANNOUNCE_MS = 150;

/** A room while someone on this server is in it. */
export class LiveRoom {
  readonly mirror: Mirror;
  /** Every tap writes the same row, so this server runs them one at a time rather than let them conflict. */
  readonly inTurn = pLimit(1);
  readonly #audience: Audience;
  readonly #server: string;
  readonly #heartbeat = setInterval(() => this.#announce(), HEARTBEAT_MS).unref();
  #soon: NodeJS.Timeout | undefined;

  constructor(storage: Storage, code: string, server: string) {
    this.mirror = new Mirror(storage, code);
    this.#audience = new Audience(this.mirror);
    this.#server = server;
  }

  /** Adds a learner's connection or, without `learner`, the teacher's. Returns a function that removes it. */
  admit(sender: Sender, learner?: string): () => void {
    const leave = this.#audience.admit(sender, learner);
    this.#announceSoon();
    return () => {
      leave();
      this.#announceSoon();
    };
  }

  close(): void {
    clearInterval(this.#heartbeat);
  }

  #announceSoon(): void {
    this.#soon ??= setTimeout(() => {
      this.#soon = undefined;
      this.#announce();
    }, ANNOUNCE_MS).unref();
  }

  /** Writes who is present. A commit also reveals a stale mirror. If it fails, the next heartbeat repeats it. */
  #announce(): void {
    this.mirror.transact((change) => announce(change, this.#server, this.#audience.learners)).catch(() => {});
  }
}
