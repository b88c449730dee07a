/**
 * `check` loads every module afresh, so a stand-in that records what threads did, such as an array of charges,
 * is still empty there, and the check would pass every schedule. So each run lists the state that the user's
 * modules have once loaded, and `check` may not rely on any that a thread or `setup` has been seen to change.
 */
import { contentsOf, type Slot, withProperties } from "./slots.ts";

/** The name by which marked code reaches its run's watch. */
export const WATCH = "__racelabWatch";

const MAX_UNSETTLED = 64;

interface Watched {
  /** The same in every run. */
  readonly id: string;
  readonly slot: Slot;
  readonly first: readonly unknown[];
}

function hasChanged({ slot, first }: Watched): boolean {
  const now = contentsOf(slot);
  return now.length !== first.length || now.some((item, at) => !Object.is(item, first[at]));
}

/** Which role has changed each slot, over all the runs of one file. */
export class Changes {
  readonly roles = new Map<string, string>();
  private readonly unsettled: (() => void)[] = [];

  /** A task that nobody awaits goes on after its role returns, so the latest runs are looked at again in `settle`. */
  note(role: string, watched: readonly Watched[]): void {
    const look = () => {
      for (const { id } of watched.filter(hasChanged)) this.roles.set(id, role);
    };
    look();
    if (this.unsettled.push(look) > MAX_UNSETTLED) this.unsettled.shift();
  }

  settle(): void {
    for (const look of this.unsettled.splice(0)) look();
  }
}

/** The state of one run's modules. */
export class StateWatch {
  private loading = true;
  private readonly declared: Slot[] = [];
  private readonly owners = new Map<object, string>();

  constructor(private readonly changes: Changes) {}

  /** For marked code. Gives what to call at each read, if this is state that a module made as it loaded. */
  declare(name: string, value: () => unknown): (() => void) | undefined {
    if (!this.loading) return undefined;
    const slot: Slot = { name, value };
    this.declared.push(slot);
    return () => {
      slot.wasRead = true;
    };
  }

  /** For marked code: a class of the user's own, or an instance of one. */
  adopt(owner: object, name = "this"): void {
    if (this.loading) this.owners.set(owner, name);
  }

  /** For marked code, where no statement can hold what `declare` gives. */
  within<T>(reader: unknown, body: (reader: unknown) => T): T {
    return body(reader);
  }

  /** Call once the modules have loaded. What it gives is for the role's end, and gives any reason to refuse. */
  begin(role: string): () => string | undefined {
    const { changes } = this;
    this.loading = false;
    // It sets no verdict, and nothing runs after it that could miss its changes.
    if (role === "outcome") return () => undefined;
    if (role !== "check") {
      const watched = this.watch((id) => !changes.roles.has(id));
      return () => void changes.note(role, watched);
    }
    changes.settle();
    const watched = this.watch((id) => changes.roles.has(id));
    for (const { slot } of watched) {
      slot.wasRead = false;
      slot.listen?.();
    }
    return () => {
      // What `check` fills for itself is a cache, or a client made on first use.
      const stale = watched.find((one) => one.slot.wasRead && !hasChanged(one));
      return (
        stale &&
        `"check" reads "${stale.slot.name}", which "${changes.roles.get(stale.id)}" changes. Each runs like a separate process, so "check" would only see its first value. Keep it in Redis, return it from the thread, or use holding().`
      );
    };
  }

  private watch(wanted: (id: string) => boolean): Watched[] {
    return withProperties(this.declared, this.owners).flatMap((slot, index) => {
      const id = `${index} ${slot.name}`;
      return wanted(id) ? { id, slot, first: contentsOf(slot) } : [];
    });
  }
}
