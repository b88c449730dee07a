import type { Machine } from "./machine.ts";
import { type Options, optionsOf } from "./options.ts";
import { at, type State, type ThreadState } from "./state.ts";
import type { ThreadInWorld } from "./turn.ts";

/** What one thread can do in one world. Its faults are added as the search asks for them. */
export interface CachedMoves {
  readonly options: Options;
  readonly faultSteps: Map<string, Options["steps"]>;
}

/**
 * Remembers each thread's options in each world. Most states differ from others only in threads that
 * are not moving, so the Redis model and the behaviours are consulted for few of them.
 */
export class MoveCache {
  private readonly byWorld: Map<number, CachedMoves>[] = [];

  constructor(
    readonly machine: Machine,
    private readonly remember = true,
  ) {}

  actor(state: State, slot: number, onOthers?: () => void): ThreadInWorld & { readonly thread: ThreadState } {
    const others = () => {
      onOthers?.();
      return state.threads.toSpliced(slot, 1);
    };
    return { machine: this.machine, world: state.world, thread: at(state.threads, slot), slot, others };
  }

  cached(state: State, slot: number): CachedMoves {
    const { machine } = this;
    // Symbolic tokens are named after the thread's slot. Without them, the slot makes no difference.
    const key =
      at(state.threads, slot).id * machine.subject.threads + (machine.mode.symbolicTokens ? slot : 0);
    const known = this.byWorld[state.world.id]?.get(key);
    if (known) return known;
    let alone = true;
    const cached = {
      options: optionsOf(this.actor(state, slot, () => (alone = false))),
      faultSteps: new Map(),
    };
    if (alone && this.remember) {
      while (this.byWorld.length <= state.world.id) this.byWorld.push(new Map());
      at(this.byWorld, state.world.id).set(key, cached);
      machine.bytes += 600 + 700 * cached.options.steps.length;
    }
    return cached;
  }

  options(state: State, slot: number): Options {
    return this.cached(state, slot).options;
  }

  /** Works out one kind of fault for a thread, once. */
  faultSteps(
    state: State,
    slot: number,
    kind: string,
    work: (actor: ThreadInWorld, options: Options) => Options["steps"],
  ) {
    const { options, faultSteps } = this.cached(state, slot);
    const known = faultSteps.get(kind);
    if (known) return known;
    let alone = true;
    const steps = work(
      this.actor(state, slot, () => (alone = false)),
      options,
    );
    if (alone) faultSteps.set(kind, steps);
    this.machine.bytes += 700 * steps.length;
    return steps;
  }
}
