import type { Redis } from "ioredis";
import type { Backend } from "../../live/backends/backend.ts";
import type { Disk } from "../../live/backends/disk.ts";
import type { Storage } from "./commit.ts";
import { LiveRoom } from "./live-room.ts";
import { newId } from "./secrets.ts";
import { roomKey } from "./stored-format.ts";

/** An empty room stays open this long, so that a reload does not read all of it again. */
const LINGER_MS = 5000;

/** While Redis is away, requests fail soon and say so; the connection itself keeps trying. */
function connect(backend: Backend): Redis {
  const redis = backend.connectDurable({
    lazyConnect: true,
    enableOfflineQueue: true,
    // A write that made Redis exit must not be sent again when it has restarted.
    maxRetriesPerRequest: 0,
    socketTimeout: 10_000,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });
  return redis.on("error", () => {});
}

interface Entry {
  readonly room: LiveRoom;
  users: number;
  ready?: Promise<void>;
  closing?: NodeJS.Timeout;
}

export interface Visit {
  readonly room: LiveRoom;
  end(): void;
}

/** The rooms in use on this server, all fed by one subscriber. A room's channel has the name of its key. */
export class Hub implements Storage {
  readonly redis: Redis;
  readonly disk: Disk | undefined;
  readonly #subscriber: Redis;
  readonly #server = newId();
  readonly #open = new Map<string, Entry>();

  constructor(backend: Backend) {
    this.redis = connect(backend);
    this.disk = backend.disk;
    this.#subscriber = connect(backend);
    this.#subscriber.on("message", (channel, text) => this.#open.get(channel)?.room.mirror.receive(text));
    // Changes published while the subscriber was disconnected are lost, so each room is read again. If that
    // fails, it has been disconnected again, and this handler will run once more.
    this.#subscriber.on("ready", () => {
      for (const { room } of this.#open.values()) this.#listen(room).catch(() => {});
    });
  }

  /** Opens the room, up to date with every commit so far. It stays open until the visit's `end` is called. */
  async visit(code: string): Promise<Visit> {
    const channel = roomKey(code);
    const entry = this.#open.get(channel) ?? { room: new LiveRoom(this, code, this.#server), users: 0 };
    const { room } = entry;
    this.#open.set(channel, entry);
    clearTimeout(entry.closing);
    entry.users++;
    const end = () => {
      if (--entry.users === 0) entry.closing = setTimeout(() => this.#shut(channel), LINGER_MS).unref();
    };
    try {
      entry.ready ??= this.#listen(room);
      await entry.ready;
      await room.mirror.catchUp();
      return { room, end };
    } catch (error) {
      entry.ready = undefined;
      end();
      throw error;
    }
  }

  close(): void {
    for (const { room } of this.#open.values()) room.close();
    this.#open.clear();
    this.#subscriber.disconnect();
    this.redis.disconnect();
  }

  async #listen({ mirror }: LiveRoom): Promise<void> {
    await this.#subscriber.subscribe(roomKey(mirror.code));
    await mirror.reload();
  }

  #shut(channel: string): void {
    this.#open.get(channel)?.room.close();
    // Should this fail, the channel's messages find no room and are dropped.
    if (this.#open.delete(channel)) this.#subscriber.unsubscribe(channel).catch(() => {});
  }
}
