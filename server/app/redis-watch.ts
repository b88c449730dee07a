import { type Redis, ReplyError } from "ioredis";
import type { Instance } from "../../live/backends/backend.ts";

const PROBE_EVERY_MS = 1000;
const ANSWER_WITHIN_MS = 6000;

/** Pings Redis for as long as anyone listens, and tells them when it stops or starts answering. */
export class RedisWatch {
  readonly #listeners = new Set<(reachable: boolean) => void>();
  #reachable = true;
  #redis: Redis | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly instance: Instance) {}

  /** A listener that joins during an outage is told at once. Returns the way to stop listening. */
  listen(listener: (reachable: boolean) => void): () => void {
    this.#listeners.add(listener);
    if (!this.#reachable) listener(false);
    this.#timer ??= this.#later();
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    this.#listeners.clear();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#reachable = true;
    this.#disconnect();
  }

  #later(): NodeJS.Timeout {
    return setTimeout(async () => {
      if (this.#listeners.size === 0) return this.close();
      const reachable = await this.#probe();
      if (reachable !== this.#reachable) for (const listener of this.#listeners) listener(reachable);
      this.#reachable = reachable;
      this.#timer = this.#later();
    }, PROBE_EVERY_MS).unref();
  }

  async #probe(): Promise<boolean> {
    try {
      this.#redis ??= this.instance
        .connect({ retryStrategy: null, commandTimeout: ANSWER_WITHIN_MS })
        .on("error", () => {});
      await this.#redis.ping();
      return true;
    } catch (error) {
      this.#disconnect();
      // A Redis that refuses the command can still be reached. The next run will say why it refuses.
      return error instanceof ReplyError;
    }
  }

  #disconnect(): void {
    this.#redis?.disconnect();
    this.#redis = undefined;
  }
}
