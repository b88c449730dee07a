import { createHash, randomUUID } from "node:crypto";
import { Redis, type RedisOptions } from "ioredis";
import type { Dice } from "./dice.ts";
import type { GeneratedProgram } from "./programs.ts";

interface Scenario {
  readonly threads: number;
  setup(context: { redis: Redis }): Promise<void>;
  thread(context: { readonly redis: Redis; id: number }): Promise<void>;
  check(context: { redis: Redis }): Promise<string | undefined>;
}

/** What the program gets in place of the machine's clock and random numbers. Its clients are real. */
export interface Surroundings {
  readonly url: string;
  readonly dice: Dice;
  now(): number;
  setTimeout(fire: () => void, ms: number): void;
}

/** One copy of a program, as one process would hold it. */
export class Process {
  readonly scenario: Scenario;
  private readonly clients: Redis[] = [];
  private readonly connect: () => Redis;

  constructor(program: GeneratedProgram, { url, dice, now, setTimeout }: Surroundings) {
    const { clients } = this;
    class TrackedRedis extends Redis {
      /** Whatever address the program names, it reaches its own link. */
      constructor(_address?: string, options: RedisOptions = {}) {
        // Reconnecting at once changes no decision of the client's, and saves real time.
        super(url, { retryStrategy: () => 1, ...options } as never);
        clients.push(this.on("error", () => {}));
      }
    }
    class MovedDate extends Date {
      static override now = now;
      constructor() {
        super(now());
      }
    }
    const globals = {
      ...{ createHash, randomUUID, setTimeout },
      Redis: TrackedRedis,
      Date: MovedDate,
      Math: Object.assign(Object.create(Math), { random: () => dice.fraction() }),
    };
    this.scenario = new Function(...Object.keys(globals), `return ${program.scenario}`)(
      ...Object.values(globals),
    );
    this.connect = () => new TrackedRedis();
  }

  runThread(id: number): Promise<void> {
    const { connect } = this;
    return this.scenario.thread({
      id,
      get redis() {
        return connect();
      },
    });
  }

  kill(): void {
    for (const client of this.clients) client.disconnect();
  }
}
