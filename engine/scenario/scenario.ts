import type { Redis } from "ioredis";
import type { ThreadResult } from "../trace/event.ts";
import type { Property } from "../trace/property.ts";
import type { Ledger } from "../trace/trace.ts";

export type Params = Readonly<Record<string, number>>;

/** `shared` as a thread sees it: only its methods, each of which must be awaited. */
export type Remote<S> = {
  readonly [Name in keyof S as S[Name] extends object ? Name : never]: S[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : Remote<S[Name]>;
};

export interface SetupContext<P extends Params = Params, S = object> {
  readonly redis: Redis;
  /** One client for each of the scenario's extra `nodes`. */
  readonly nodes: readonly Redis[];
  readonly threads: number;
  readonly params: P;
  /** What the scenario's `shared` made. */
  readonly shared: S;
}

export interface EndContext<P extends Params = Params, S = object> extends SetupContext<P, S> {
  /** `results[i]` is thread i's. */
  readonly results: readonly ThreadResult[];
}

export interface RetryOptions {
  /** Milliseconds after which to give up. Without it, `retry` tries for ever. */
  readonly timeout?: number;
}

export interface ThreadContext<P extends Params = Params, S = object> extends SetupContext<P, Remote<S>> {
  /** 0 to `threads` − 1. Threads that never read it are interchangeable, which makes a search far smaller. */
  readonly id: number;
  /** A fresh UUID. */
  token(): string;
  /** Milliseconds since the epoch, on the run's clock. */
  now(): number;
  /** Waits at least 1 ms. */
  sleep(ms: number): Promise<void>;
  /** Stands for time spent computing: `sleep`, except that 0 takes no time at all. */
  work(ms: number): Promise<void>;
  /**
   * Repeats `attempt` until it gives something other than null, undefined, false or 0, and returns that;
   * returns null at the timeout. An attempt must remember nothing from the one before it.
   */
  retry<T>(attempt: () => Promise<T>, options?: RetryOptions): Promise<T | null>;
  /** Runs `task` in the background after `ms`, unless the returned function is called first. */
  after(ms: number, task: () => unknown): () => void;
  /** Runs `task` in the background every `ms`, until the returned function is called or the thread ends. */
  every(ms: number, task: () => unknown): () => void;
  /** Runs `section` in the belief that this thread alone holds `lock`. */
  holding<T>(lock: string, section: () => Promise<T>): Promise<T>;
  /** Runs `wait`, which ends when `lock` may be free. `retry` needs no such hint. */
  waiting<T>(lock: string, wait: () => Promise<T>): Promise<T>;
}

export interface Scenario<P extends Params = Params, S extends object = object> {
  /** 2 unless given. */
  readonly threads?: number;
  /** Numbers that a run may override, with their defaults. */
  readonly params?: P | ((threads: number) => P);
  /** Servers besides `redis`. Only these suffer `node-down`, `failover` and `clock-jump`. */
  readonly nodes?: number;
  /** The keys that are locks, so that their owners are tracked. A final `*` matches any ending. */
  readonly locks?: readonly string[];
  /** A promise that tokens are only ever compared for equality, which lets the search rename them. */
  readonly opaqueTokens?: boolean;
  /** Whether the threads are concurrent calls in one process, and so share its modules and clients. */
  readonly oneProcess?: boolean;
  /** Pins the start of the threads to this many milliseconds after `setup`. Without it, a search tries any moment. */
  readonly startAfter?: number;
  /** The properties that set the verdict. Unless given: all but `deadlock`, and `serial` only without a `check`. */
  readonly judgedBy?: readonly Property[];
  ledger?(params: P): Ledger;
  /** Makes the stand-in for a database or a service. A thread's call of one of its methods is one atomic step. */
  shared?(): S;
  setup?(context: SetupContext<P, S>): unknown;
  thread(context: ThreadContext<P, S>): unknown;
  /** Any JSON value. */
  outcome?(context: EndContext<P, S>): unknown;
  /** Returns a message when the run is broken, and nothing when it is fine. */
  check?(context: EndContext<P, S>): unknown;
}

/** Only adds types. */
export function defineScenario<P extends Params, S extends object>(scenario: Scenario<P, S>): Scenario<P, S> {
  return scenario;
}
