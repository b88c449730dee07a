import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { v4 as uuid } from "uuid";
import { blockingTimeout } from "../redis/commands/blocking.ts";
import type { Reply } from "../redis/reply.ts";
import { wholeMs } from "../scenario/context.ts";
import { messageOf } from "../scenario/errors.ts";
import type { Connection, Host, Note, Timer } from "../scenario/host.ts";
import { takePlace } from "../scenario/place.ts";
import type { Place, ThreadResult } from "../trace/event.ts";
import type { Identity, Input, Reaction, Request, ThreadView, TimerView } from "./program.ts";
import { symbolicToken } from "./tokens.ts";

interface Pending extends Request {
  readonly answer: (reply: Reply) => void;
  timeout?: Timer;
}

interface VirtualConnection {
  readonly node: number;
  readonly pending: Pending[];
  readonly listeners: Parameters<Connection["onMessage"]>[0][];
  closed: boolean;
}

interface VirtualTimer extends TimerView {
  readonly fire: () => void;
  keepsAlive: boolean;
}

const noReaction = () => ({
  notes: [] as Reaction["notes"][number][],
  armed: [] as number[],
  attemptFailed: false,
  readClock: false,
  readId: false,
});

/** A host on which nothing happens by itself: it lists what the code asks for, and `receive` answers. */
export class VirtualThread implements Host {
  private readonly connections: VirtualConnection[] = [];
  private readonly timers = new Map<number, VirtualTimer>();
  private readonly beliefs = { holding: [] as string[], waiting: [] as string[] };
  private readonly retrying = new Set<number>();
  private retries = 0;
  private draws = 0;
  private inputs = 0;
  private generator: ReturnType<typeof xoroshiro128plus> | undefined;
  private reaction = noReaction();
  private clock = 0;
  private place: Place | undefined;
  private result: ThreadResult | undefined;
  private refusal: string | undefined;

  constructor(
    private readonly identity: Identity,
    private readonly body: (host: Host) => Promise<unknown>,
  ) {}

  receive(input: Input, now: number): void {
    takePlace();
    this.clock = now;
    this.inputs++;
    this.reaction = noReaction();
    try {
      this.dispatch(input);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Valid once the code's promises have settled. */
  view(): ThreadView {
    const timers = this.result?.status === "threw" ? [] : [...this.timers.values()];
    const busy =
      this.connections.some(({ pending }) => pending.length > 0) || timers.some((t) => t.keepsAlive);
    const standing = {
      connections: this.connections.map(({ node, pending, closed }) => ({
        node,
        pending: pending.map(({ command, place }) => ({ command, place })),
        closed,
      })),
      timers: timers.map(({ id, ms, unblocks }) => ({ id, ms, unblocks })),
      holding: [...this.beliefs.holding],
      waiting: [...this.beliefs.waiting],
      retrying: [...this.retrying],
      draws: this.draws,
      result: busy ? undefined : this.result,
    };
    return { standing, reaction: this.reaction, refusal: this.refusal };
  }

  id(): number {
    this.reaction.readId = true;
    return this.identity.id;
  }

  token(): string {
    if (this.identity.symbolicTokens) return symbolicToken(this.draws++);
    return uuid({ random: Uint8Array.from({ length: 16 }, () => this.random() * 256) });
  }

  random(): number {
    const id = this.id();
    if (!this.generator) {
      this.generator = xoroshiro128plus(id);
      // Neighbouring seeds begin with similar numbers.
      this.generator.jump();
    }
    this.draws++;
    return uniformFloat64(this.generator);
  }

  now(): number {
    this.reaction.readClock = true;
    return this.clock;
  }

  connect(node: number): Connection {
    const connection: VirtualConnection = { node, pending: [], listeners: [], closed: false };
    this.connections.push(connection);
    return {
      send: ([name = "", ...rest]) =>
        new Promise((answer) => {
          if (connection.closed) return answer({ error: "Connection is closed." });
          // Its process is dead, so only the commands already sent still run.
          if (this.result?.status === "threw") return;
          connection.pending.push({ command: [name.toUpperCase(), ...rest], place: this.here(), answer });
          this.timeBlockingCommand(connection);
        }),
      onMessage: (listener) => void connection.listeners.push(listener),
      close() {
        connection.closed = true;
      },
    };
  }

  setTimer(ms: number, fire: () => void, unblocks?: number): Timer {
    return this.arm(wholeMs(ms), fire, unblocks);
  }

  /** A section that waits for nothing would begin and end in one move, so its end is made a move of its own. */
  async interruptibly<T>(section: () => Promise<T>): Promise<T> {
    const began = this.inputs;
    try {
      return await section();
    } finally {
      if (began === this.inputs) await new Promise<void>((resolve) => this.arm(0, resolve));
    }
  }

  private arm(ms: number, fire: () => void, unblocks?: number): Timer {
    let id = 0;
    while (this.timers.has(id)) id++;
    const timer = { id, ms, unblocks, fire, keepsAlive: true };
    this.timers.set(id, timer);
    this.reaction.armed.push(id);
    return {
      cancel: () => void (this.timers.get(id) === timer && this.timers.delete(id)),
      keepAlive(keep) {
        timer.keepsAlive = keep;
      },
    };
  }

  note(note: Note): void {
    this.reaction.notes.push({ ...note, place: this.here() });
    if (note.kind !== "belief") return;
    const locks = this.beliefs[note.belief];
    if (note.active) locks.push(note.lock);
    else locks.splice(locks.indexOf(note.lock), 1);
  }

  async retry(attempt: () => Promise<boolean>, timeout: number | undefined): Promise<boolean> {
    const call = this.retries++;
    let expired = false;
    const timer = timeout === undefined ? undefined : this.setTimer(timeout, () => (expired = true));
    this.retrying.add(call);
    try {
      for (let began = this.inputs; !(await attempt()); began = this.inputs) {
        this.reaction.attemptFailed = true;
        if (expired) return false;
        if (began === this.inputs) {
          this.refuse(
            "An attempt inside retry() failed without waiting for Redis or a timer, so it never ends.",
          );
          return false;
        }
      }
      return true;
    } finally {
      timer?.cancel();
      this.retrying.delete(call);
    }
  }

  fail(error: unknown): void {
    if (this.result?.status !== "threw") this.result = { status: "threw", value: messageOf(error) };
  }

  refuse(reason: string): void {
    this.refusal ??= reason;
  }

  private here(): Place | undefined {
    this.place = takePlace() ?? this.place;
    return this.place;
  }

  private dispatch(input: Input): void {
    switch (input.kind) {
      case "start":
        this.body(this).then(
          (value) => (this.result ??= { status: "returned", value }),
          (error) => this.fail(error),
        );
        break;
      case "reply":
        this.answer(this.connections[input.connection], input.reply);
        break;
      case "timer": {
        const timer = this.timers.get(input.timer);
        this.timers.delete(input.timer);
        timer?.fire();
        break;
      }
      case "message":
        for (const listener of this.connections[input.connection]?.listeners ?? []) {
          listener(input.channel, input.message, input.pattern);
        }
        break;
    }
  }

  private answer(connection: VirtualConnection | undefined, reply: Reply): void {
    const request = connection?.pending.shift();
    if (!connection || !request) return;
    // Code that follows a reply continues from that command's line, not from a background task's.
    this.place = request.place;
    request.timeout?.cancel();
    request.answer(reply);
    this.timeBlockingCommand(connection);
  }

  private timeBlockingCommand(connection: VirtualConnection): void {
    const [head] = connection.pending;
    const ms = head && !head.timeout && blockingTimeout(head.command);
    if (ms)
      head.timeout = this.setTimer(
        ms,
        () => this.answer(connection, null),
        this.connections.indexOf(connection),
      );
  }
}
