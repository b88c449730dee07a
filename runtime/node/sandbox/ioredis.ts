/** Real ioredis, with a socket that leads to the run's host and no way to open any other. */
import { once } from "node:events";
import ioredis, { type RedisOptions } from "ioredis";
import { RefusedError } from "../../../engine/scenario/errors.ts";
import { frames, type Sandbox } from "./sandbox.ts";
import { shared } from "./shared-objects.ts";
import { HostSocket } from "./socket.ts";

const RECONNECT_MS = 50;

/** A client that asked for another of these would not get it, and the verdict would be about other code. */
const FIXED_OPTIONS = ["sentinels", "replyMapping", "autoResendUnfulfilledCommands", "Connector"];
const ADDRESS_OPTIONS = ["host", "port", "path"];

/** None of the checks that these turn off would be a step of the scenario's. */
const OURS = {
  disableClientInfo: true,
  enableReadyCheck: false,
  maintNotifications: "disabled",
  protocol: 3,
  replyMapping: "legacy",
} as const;

const connectors = new WeakSet<object>();

function runningSandbox(): Sandbox {
  const sandbox = frames.getStore()?.sandbox;
  if (!sandbox) throw new RefusedError("The code makes a Redis client outside any thread.");
  return sandbox;
}

/** Without a node, it never connects. */
function connectorTo(sandbox: Sandbox, node: number | undefined): never {
  class Connector {
    private socket: HostSocket | undefined;
    check = () => true;
    async connect() {
      if (node === undefined) return new Promise(() => {});
      this.socket = new HostSocket(sandbox, node);
      return this.socket;
    }
    disconnect = () => this.socket?.end();
  }
  connectors.add(Connector);
  return Connector as never;
}

/** What ioredis makes of its constructor's arguments. */
function optionsFrom(values: readonly unknown[]): RedisOptions {
  const parsed = { options: {} };
  Reflect.apply(Reflect.get(ioredis.prototype, "parseOptions"), parsed, values);
  return parsed.options;
}

/** Where `new Redis(...values)` would connect, without any user or password. */
export function addressOf(...values: unknown[]): string {
  const { path, host, port } = optionsFrom(values);
  return path ?? `${host}:${port}`;
}

function changedAmong(names: readonly string[], asked: unknown, usual: unknown): string | undefined {
  return names.find((name) => ![undefined, Object(usual)[name]].includes(Object(asked)[name]));
}

/** For a client that the code makes for itself. */
function ownConnector(options: RedisOptions): never {
  const sandbox = runningSandbox();
  const changed = changedAmong(FIXED_OPTIONS, options, optionsFrom([]));
  if (changed) sandbox.refuse(`The option "${changed}" of new Redis() would have no effect here.`);
  return connectorTo(sandbox, sandbox.surroundings.nodeAt(addressOf(options), sandbox));
}

class Cluster {
  constructor() {
    runningSandbox().refuse(
      "The code opens its own connection with new Cluster(), which is not modelled. Hand it the scenario's `redis`.",
    );
  }
}

class Redis extends ioredis {
  constructor(...values: unknown[]) {
    const options = optionsFrom(values);
    const Connector = connectors.has(Object(options.Connector)) ? options.Connector : ownConnector(options);
    super({ ...options, ...OURS, Connector } as never);
  }

  override duplicate(override?: object): never {
    const changed = changedAmong([...ADDRESS_OPTIONS, ...FIXED_OPTIONS], override, this.options);
    if (changed) runningSandbox().refuse(`A duplicate cannot have another "${changed}".`);
    return new Redis({ ...this.options, ...override }) as never;
  }
}

/** What `require("ioredis")` gives, whichever version is installed, so that `instanceof` knows our clients. */
export const IOREDIS: object = Object.defineProperties(Redis, {
  default: { value: Redis, enumerable: true },
  Redis: { value: Redis, enumerable: true },
  Cluster: { value: Cluster, enumerable: true },
  createClient: { value: (...values: unknown[]) => new Redis(...values) },
});

// ioredis fills a table on its first command, which must not look like a user's change.
ioredis.Command.checkFlag("WILL_DISCONNECT", "quit");
shared("Redis", IOREDIS);

/** Resolves once the client is ready, so that each command reaches the host from the line that sent it. */
export async function connectClient(sandbox: Sandbox, node: number): Promise<ioredis> {
  const client = new Redis({ Connector: connectorTo(sandbox, node), retryStrategy: () => RECONNECT_MS });
  await once(client, "ready");
  return client;
}
