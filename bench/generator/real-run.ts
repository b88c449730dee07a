/**
 * Runs a program on a real Redis, through real clients and TCP, with at most one fault.
 *
 * No luck is involved. Each request is held until every thread has sent one, is asleep or has ended, and the
 * dice then say which goes next. Time is skipped and not waited for: the program's clock is moved, and so is
 * every key's TTL.
 */
import { once } from "node:events";
import type { Redis } from "ioredis";
import type { Dice } from "./dice.ts";
import type { Link, Request } from "./link.ts";
import { Process } from "./process.ts";
import type { GeneratedProgram } from "./programs.ts";

const FAULTS = ["none", "delay", "delay", "crash", "drop before", "drop after", "error"] as const;
const MAX_DELAY_MS = 590_000;
const LATEST_START_MS = 8 * 86_400_000;
/** Real time passes too, so a key that is to stay alive is left at least this long. */
const MARGIN_MS = 5000;
const [EARLIEST_SETUP, LATEST_SETUP] = [Date.UTC(2025, 0), Date.UTC(2030, 0)];

type Activity =
  | { readonly kind: "unstarted" | "ended" }
  | { readonly kind: "sending"; readonly request: Request }
  | { readonly kind: "sleeping"; readonly until: number; readonly fire: () => void }
  | {
      readonly kind: "blocked";
      readonly until: number;
      readonly request: Request;
      readonly woken: Promise<Activity>;
    };

interface Thread {
  readonly id: number;
  readonly link: Link;
  readonly process: Process;
  /** Pending while the thread's code or its client is at work. */
  next: Promise<Activity>;
  report(activity: Activity): void;
  delayedUntil: number;
}

const nextReport = (thread: Thread) =>
  new Promise<Activity>((resolve) => {
    thread.report = resolve;
  });

export interface Bench {
  /** A direct connection to a Redis that may be flushed. */
  readonly redis: Redis;
  readonly links: readonly Link[];
}

export class RealRun {
  /** What happened, for a person to read. */
  readonly log: string[] = [];
  private now: number;
  private readonly threads: Thread[] = [];

  constructor(
    private readonly program: GeneratedProgram,
    private readonly bench: Bench,
    private readonly dice: Dice,
  ) {
    this.now = dice.between(EARLIEST_SETUP, LATEST_SETUP);
  }

  /** Gives the check's complaint, if it has one. */
  async run(): Promise<string | undefined> {
    const { redis, links } = this.bench;
    const { dice } = this;
    const { scenario } = new Process(this.program, { url: "", dice, now: () => this.now, setTimeout });
    await redis.flushall();
    // Otherwise the cache keeps the scripts of the earlier runs.
    if (dice.pick([true, false])) await redis.script("FLUSH");
    await scenario.setup({ redis });
    const latest = Math.min(LATEST_START_MS, (await this.timeToExpiry()) - MARGIN_MS);
    await this.skip(dice.pick([dice.magnitude(latest), dice.between(0, latest)]));
    for (const [id, link] of links.slice(0, scenario.threads).entries())
      this.threads.push(this.spawn(id, link));
    try {
      const [fault, faultAt] = [dice.pick(FAULTS), dice.between(1, 4 * scenario.threads)];
      for (let step = 0; await this.step(step === faultAt ? fault : "none"); step++);
    } finally {
      for (const thread of this.threads) this.kill(thread);
    }
    return scenario.check({ redis });
  }

  private spawn(id: number, link: Link): Thread {
    const process = new Process(this.program, {
      ...{ url: link.url, dice: this.dice, now: () => this.now },
      setTimeout: (fire, ms) => thread.report({ kind: "sleeping", until: this.now + Math.ceil(ms), fire }),
    });
    const thread: Thread = {
      id,
      link,
      process,
      next: Promise.resolve({ kind: "unstarted" }),
      report() {},
      delayedUntil: 0,
    };
    link.onRequest = (request) => thread.report({ kind: "sending", request });
    return thread;
  }

  /** Lets one thread act, or time pass. Gives false once every thread has ended. */
  private async step(fault: (typeof FAULTS)[number]): Promise<boolean> {
    const ready: [Thread, Activity][] = [];
    let soonest = Infinity;
    for (const thread of this.threads) {
      const activity = await this.settled(thread);
      if (activity.kind === "ended") continue;
      const from = Math.max(thread.delayedUntil, "until" in activity ? activity.until : 0);
      if (from <= this.now) ready.push([thread, activity]);
      else soonest = Math.min(soonest, from);
    }
    if (ready.length === 0 && soonest === Infinity) return false;
    // Threads that could act may be a little late. That is no fault as long as no key expires meanwhile.
    const mayBeLate =
      soonest - this.now < MARGIN_MS && soonest - this.now < (await this.timeToExpiry()) - MARGIN_MS;
    if (ready.length === 0 || (mayBeLate && this.dice.pick([true, false])))
      await this.skip(soonest - this.now);
    else await this.act(...this.dice.pick(ready), fault);
    return true;
  }

  private async act(thread: Thread, activity: Activity, fault: (typeof FAULTS)[number]): Promise<void> {
    const words =
      "request" in activity ? activity.request.text.split("\r\n").filter((word) => /^[^*$]/.test(word)) : [];
    this.log.push(
      `T${thread.id + 1} ${fault === "none" ? "" : `[${fault}] `}${words.join(" ") || activity.kind}`,
    );
    if (fault === "delay") {
      thread.delayedUntil = this.now + this.dice.between(1, MAX_DELAY_MS);
      return;
    }
    if (fault === "crash") return this.kill(thread);
    const clientId = activity.kind === "blocked" && (await this.blockedClient(activity.request));
    thread.next = nextReport(thread);
    const end = () => thread.report({ kind: "ended" });
    if (activity.kind === "unstarted") thread.process.runThread(thread.id).then(end, end);
    else if (activity.kind === "sleeping") activity.fire();
    else if (activity.kind === "sending") await this.transmit(thread, activity.request, words, fault);
    else if (clientId) await this.bench.redis.client("UNBLOCK", clientId, "TIMEOUT");
  }

  private async transmit(
    thread: Thread,
    request: Request,
    words: readonly string[],
    fault: string,
  ): Promise<void> {
    const { text, client, upstream } = request;
    if (fault === "drop before") return thread.link.drop();
    if (fault === "error" && words[0] !== "multi")
      return void client.write("-OOM command not allowed when used memory > 'maxmemory'.\r\n");
    const blocking = words[0] === "blpop";
    if (fault === "drop after" && !blocking) client.destroy();
    let answered = false;
    const answering = once(upstream, "data").then(
      () => (answered = true),
      () => {},
    );
    upstream.write(text);
    while (blocking && !answered) {
      if (await this.blockedClient(request))
        return this.markBlocked(thread, request, Number(words.at(-1)) * 1000);
    }
    await answering;
    if (client.destroyed) upstream.destroy();
  }

  /** Another thread's command may wake a blocked one at any time, so what it does next is awaited from now on. */
  private markBlocked(thread: Thread, request: Request, ms: number): void {
    const { report } = thread;
    report({ kind: "blocked", until: this.now + ms, request, woken: nextReport(thread) });
  }

  private async settled(thread: Thread): Promise<Activity> {
    const activity = await thread.next;
    if (activity.kind !== "blocked" || (await this.blockedClient(activity.request))) return activity;
    thread.next = activity.woken;
    return thread.next;
  }

  /** Redis's ID for the request's connection, if Redis has it blocked. */
  private async blockedClient({ upstream }: Request): Promise<string | undefined> {
    const clients = String(await this.bench.redis.client("LIST"));
    return new RegExp(`^id=(\\d+) addr=[\\d.]+:${upstream.localPort} .* flags=b`, "m").exec(clients)?.[1];
  }

  private kill(thread: Thread): void {
    thread.report = () => {};
    thread.next = Promise.resolve({ kind: "ended" });
    thread.process.kill();
    thread.link.drop();
  }

  private async timesLeft(): Promise<(readonly [string, number])[]> {
    const { redis } = this.bench;
    const times = await Promise.all(
      (await redis.keys("*")).map(async (key) => [key, await redis.pttl(key)] as const),
    );
    return times.filter(([, left]) => left >= 0);
  }

  private async timeToExpiry(): Promise<number> {
    // Rounding hides the real milliseconds that have passed, so that they do not change what the dice give.
    return Math.min(...(await this.timesLeft()).map(([, left]) => Math.ceil(left / MARGIN_MS) * MARGIN_MS));
  }

  private async skip(ms: number): Promise<void> {
    this.now += ms;
    this.log.push(`${ms} ms pass, to ${new Date(this.now).toISOString()}`);
    for (const [key, left] of await this.timesLeft()) await this.bench.redis.pexpire(key, left - ms);
  }
}
