import { type Change, commit, type Storage } from "./commit.ts";
import { noRoom, Refused } from "./refused.ts";
import { RoomState } from "./state.ts";
import { roomKey } from "./stored-format.ts";
import { Transaction } from "./transaction.ts";

const MAX_TRIES = 30;
/** How long a published change may take to arrive before the room is read again instead. */
const PATIENCE_MS = 2000;
const MAX_ROOM_SIZE = 16 * 1024 * 1024;

/**
 * This server's copy of one room, kept current by the changes that commits publish. Pub/sub drops messages
 * while a connection is down, so any gap in the revisions is mended by reading the whole room again.
 */
export class Mirror {
  readonly code: string;
  state = new RoomState({});
  /** Called with the fields that changed, or with nothing when any may have. */
  onChange: (fields?: readonly string[]) => void = () => {};
  readonly #storage: Storage;
  readonly #waiting = new Set<{ revision: number; resolve(): void }>();
  #loading: Promise<void> | undefined;
  #early: string[] = [];

  constructor(storage: Storage, code: string) {
    this.#storage = storage;
    this.code = code;
  }

  /** Applies a message from the room's channel. After a gap or an unreadable message, the room is read again. */
  receive(message: string): void {
    if (this.#loading) return void this.#early.push(message);
    try {
      const change: Change = JSON.parse(message);
      if (change.revision <= this.state.revision) return;
      if (change.revision === this.state.revision + 1) return void this.#apply(change);
    } catch {}
    // If this read fails, the next commit finds that the copy is stale and reads again.
    this.reload().catch(() => {});
  }

  reload(): Promise<void> {
    this.#loading ??= this.#storage.redis
      .hgetall(roomKey(this.code))
      .then((fields) => {
        this.state = new RoomState(fields);
        this.#changed();
      })
      .finally(() => {
        this.#loading = undefined;
        for (const message of this.#early.splice(0)) this.receive(message);
      });
    return this.#loading;
  }

  /** Resolves once the copy holds everything committed before the call. */
  async catchUp(): Promise<void> {
    const known = this.state.revision;
    const revision = Number(await this.#storage.redis.hget(roomKey(this.code), "revision"));
    await (revision < known ? this.reload() : this.#reach(revision));
  }

  /** Commits what `decide` writes, deciding again whenever another write got in first. */
  async transact(decide: (change: Transaction) => void | Promise<void>): Promise<void> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const change = new Transaction(this.state);
      if (!change.get("room")) throw noRoom();
      await decide(change);
      if (change.writes.size === 0) return;
      const known = this.state.revision;
      const revision = await commit(this.#storage, this.code, change);
      // A revision that goes back means that Redis itself has restarted and lost writes.
      if (revision > 0) return revision > known ? this.#reach(revision) : this.reload();
      await this.catchUp();
    }
    throw new Refused("unavailable", "The room is changing too fast. Try again.");
  }

  #apply({ revision, writes }: Change): void {
    for (const [field, text] of writes) this.state.set(field, text);
    this.state.revision = revision;
    this.#changed(writes.map(([field]) => field));
  }

  #changed(fields?: readonly string[]): void {
    this.onChange(fields);
    for (const waiter of this.#waiting) if (waiter.revision <= this.state.revision) waiter.resolve();
  }

  async #reach(revision: number): Promise<void> {
    if (revision <= this.state.revision) return;
    await new Promise<void>((resolve) => {
      const waiter = {
        revision,
        resolve: () => {
          clearTimeout(timer);
          this.#waiting.delete(waiter);
          resolve();
        },
      };
      const timer = setTimeout(waiter.resolve, PATIENCE_MS);
      this.#waiting.add(waiter);
    });
    if (revision > this.state.revision) await this.reload();
  }
}

/** Refuses a change that would add to a room which has reached its size limit. */
export function requireSpace({ state }: Transaction): void {
  if (state.size > MAX_ROOM_SIZE) throw new Refused("full", "This room holds all it can. Open a new one.");
}
