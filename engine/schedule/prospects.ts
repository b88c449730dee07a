import type { Machine } from "./machine.ts";
import { type Options, optionsOf } from "./options.ts";
import { at, type State, type ThreadState } from "./state.ts";
import type { Seat } from "./turn.ts";

/** A thread in a state, with its options, and room to keep what else is worked out for it. */
export interface Prospect {
  readonly options: Options;
  readonly faultSteps: Map<string, Options["steps"]>;
}

/**
 * Remembers each thread's options in each world. Most states differ from others only in threads that
 * are not moving, so the Redis model and the behaviours are consulted for few of them.
 */
export class Prospects {
  private readonly byWorld: Map<number, Prospect>[] = [];

  constructor(
    readonly machine: Machine,
    private readonly remember = true,
  ) {}

  seat(state: State, slot: number, onOthers?: () => void): Seat & { readonly thread: ThreadState } {
    const others = () => {
      onOthers?.();
      return state.threads.toSpliced(slot, 1);
    };
    return { machine: this.machine, world: state.world, thread: at(state.threads, slot), slot, others };
  }

  prospect(state: State, slot: number): Prospect {
    const { machine } = this;
    // The slot matters only as the name of the thread's tokens.
    const key =
      at(state.threads, slot).id * machine.subject.threads + (machine.mode.symbolicTokens ? slot : 0);
    const known = this.byWorld[state.world.id]?.get(key);
    if (known) return known;
    let alone = true;
    const prospect = {
      options: optionsOf(this.seat(state, slot, () => (alone = false))),
      faultSteps: new Map(),
    };
    if (alone && this.remember) {
      while (this.byWorld.length <= state.world.id) this.byWorld.push(new Map());
      at(this.byWorld, state.world.id).set(key, prospect);
      machine.bytes += 600 + 700 * prospect.options.steps.length;
    }
    return prospect;
  }

  options(state: State, slot: number): Options {
    return this.prospect(state, slot).options;
  }

  /** Works out one kind of fault for a thread, once. */
  faultSteps(
    state: State,
    slot: number,
    kind: string,
    work: (seat: Seat, options: Options) => Options["steps"],
  ) {
    const { options, faultSteps } = this.prospect(state, slot);
    const known = faultSteps.get(kind);
    if (known) return known;
    let alone = true;
    const steps = work(
      this.seat(state, slot, () => (alone = false)),
      options,
    );
    if (alone) faultSteps.set(kind, steps);
    this.machine.bytes += 700 * steps.length;
    return steps;
  }
}
