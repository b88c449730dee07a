import pLimit from "p-limit";
import { Audience } from "./audience.ts";
import type { Storage } from "./commit.ts";
import { Mirror } from "./mirror.ts";
import { announce, HEARTBEAT_MS } from "./presence.ts";
import type { Sender } from "./sender.ts";

/** A hall that joins at once is announced in a few writes. */
const ANNOUNCE_MS = 150;

/** A room while someone on this server is in it. */
export class LiveRoom {
  readonly mirror: Mirror;
  /** Taps all contend for one row, so this server's take turns rather than conflict. */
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

  /** Without `learner`, the connection is the teacher's. Returns the way to leave. */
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

  /** Being a write, it also finds out a copy that has fallen behind. If it fails, the next beat repeats it. */
  #announce(): void {
    this.mirror.transact((change) => announce(change, this.#server, this.#audience.learners)).catch(() => {});
  }
}
