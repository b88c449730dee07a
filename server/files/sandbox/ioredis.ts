/** Real ioredis, with a socket that leads to the run's host and no way to open any other. */
import { once } from "node:events";
import ioredis, { type RedisOptions } from "ioredis";
import { RefusedError } from "../../../engine/scenario/errors.ts";
import { frames, type Sandbox } from "./sandbox.ts";
import { shared } from "./shared-objects.ts";
import { HostSocket } from "./socket.ts";

const RECONNECT_MS = 50;

/** A duplicate that asked for another of these would not get it, and the verdict would be about other code. */
const FIXED_OPTIONS = ["host", "port", "path", "sentinels", "replyMapping", "autoResendUnfulfilledCommands"];

const connectors = new WeakSet<object>();

function refuse(what: string): never {
  const reason = `The code opens its own connection with ${what}. Hand it the scenario's \`redis\`, or \`redis.duplicate()\` for a second connection.`;
  frames.getStore()?.sandbox.refuse(reason);
  throw new RefusedError(reason);
}

class Cluster {
  constructor() {
    refuse("new Cluster()");
  }
}

class Redis extends ioredis {
  constructor(options?: RedisOptions) {
    if (!connectors.has(Object(options?.Connector))) refuse("new Redis()");
    // Neither check would be a step of the scenario's.
    super({
      ...options,
      enableReadyCheck: false,
      maintNotifications: "disabled",
      protocol: 3,
      replyMapping: "legacy",
    });
  }

  override duplicate(override?: object): never {
    const changed = FIXED_OPTIONS.find((name) => {
      const value = Object(override)[name];
      return value !== undefined && value !== Object(this.options)[name];
    });
    if (changed) {
      frames.getStore()?.sandbox.refuse(`A duplicate cannot have another "${changed}".`);
    }
    return new Redis({ ...this.options, ...override } as RedisOptions) as never;
  }
}

/** What `require("ioredis")` gives, whichever version is installed, so that `instanceof` knows our clients. */
export const IOREDIS: object = Object.defineProperties(Redis, {
  default: { value: Redis, enumerable: true },
  Redis: { value: Redis, enumerable: true },
  Cluster: { value: Cluster, enumerable: true },
  createClient: { value: () => new Redis() },
});

// ioredis fills a table on its first command, which must not look like a user's change.
ioredis.Command.checkFlag("WILL_DISCONNECT", "quit");
shared("Redis", IOREDIS);

/** Resolves once the client is ready, so that each command reaches the host from the line that sent it. */
export async function connectClient(sandbox: Sandbox, node: number): Promise<ioredis> {
  class Connector {
    private socket: HostSocket | undefined;
    check = () => true;
    connect = async () => (this.socket = new HostSocket(sandbox, node));
    disconnect = () => this.socket?.end();
  }
  connectors.add(Connector);
  const client = new Redis({
    Connector: Connector as never,
    disableClientInfo: true,
    retryStrategy: () => RECONNECT_MS,
  });
  await once(client, "ready");
  return client;
}
