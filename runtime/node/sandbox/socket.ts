/** `net` and `tls` for a run. A socket leads to the Redis that stands in for its address, and nowhere else. */
import { Duplex } from "node:stream";
import { RespSession } from "../../../engine/redis/resp/session.ts";
import { messageOf } from "../../../engine/scenario/errors.ts";
import { CLOSED, type Connection, type Timer } from "../../../engine/scenario/host.ts";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";

/** The scenario's own clients connect to this host, with their node as the port. */
export const SCENARIO_HOST = "racelab.invalid";

const ASKS_FOR_CLUSTER = /^\*2\r\n\$7\r\ncluster\r\n\$\d\r\n(?:slots|shards|nodes)\r$/im;

/** While a file is inspected there is no Redis. The session still answers a client's handshake. */
const NO_REDIS: Connection = { send: () => new Promise(() => {}), onMessage() {}, close() {} };

/** Whether one of the run's connections has dropped, and the code has opened none since. */
export const outage = (_: Sandbox) => ({ ongoing: false });

/** The address in any of the forms of arguments that `net.connect` takes. */
function addressIn([first, second]: readonly unknown[]): { host: string; port: number } | { path: string } {
  const byPosition = Number.isNaN(Number(first)) ? { path: first } : { port: first, host: second };
  const { path, host, port } = Object(typeof first === "object" ? first : byPosition);
  return path ? { path } : { host: (typeof host === "string" && host) || "localhost", port: Number(port) };
}

class VirtualSocket extends Duplex {
  connecting = false;
  remoteAddress = "127.0.0.1";
  remotePort = 0;
  readonly #sandbox: Sandbox;
  #connection: Connection | undefined;
  #session: RespSession | undefined;
  #idle: { readonly ms: number; timer?: Timer | undefined } = { ms: 0 };

  constructor(sandbox: Sandbox) {
    super({ allowHalfOpen: false, emitClose: false });
    this.#sandbox = sandbox;
  }

  get readyState(): string {
    return this.connecting ? "opening" : this.writable ? "open" : "closed";
  }

  connect(...values: unknown[]): this {
    const sandbox = this.#sandbox;
    const node = this.#nodeAt(addressIn(values));
    const connection = node === undefined ? NO_REDIS : sandbox.host.connect(node);
    sandbox.own(outage).ongoing = false;
    connection.onDrop?.(() => {
      sandbox.own(outage).ongoing = !this.destroyed;
      this.#hangUp();
    });
    this.#connection = connection;
    this.#session = this.#sessionOn(connection);
    const listener = values.at(-1);
    if (typeof listener === "function") this.once("connect", () => listener.call(this));
    this.connecting = true;
    this.#later(() => {
      this.connecting = false;
      for (const event of ["connect", "ready", "secureConnect"]) if (!this.destroyed) this.emit(event);
    });
    return this;
  }

  setTimeout(ms: number, listener?: () => void): this {
    if (listener) this.once("timeout", listener);
    this.#idle.timer?.cancel();
    this.#idle = { ms };
    this.#restartIdleTimer();
    return this;
  }

  address = () => ({ address: this.remoteAddress, family: "IPv4", port: 0 });
  destroySoon = () => void this.end();
  ref = () => this;
  unref = () => this;
  setKeepAlive = () => this;
  setNoDelay = () => this;

  override _read(): void {}

  override _write(bytes: Buffer, _encoding: string, written: () => void): void {
    if (ASKS_FOR_CLUSTER.test(bytes.toString("latin1", 0, 4096)))
      this.#sandbox.report(
        "The code opens a Redis Cluster client, which is not modelled. Give it a plain client.",
      );
    else this.#session?.receive(bytes);
    this.#restartIdleTimer();
    written();
  }

  override _final(finished: () => void): void {
    this.#session?.finish();
    this.#connection?.close();
    finished();
  }

  override _destroy(error: Error | null, destroyed: (error: Error | null) => void): void {
    this.#idle.timer?.cancel();
    this.#session?.close();
    destroyed(error);
    this.#later(() => this.emit("close", error !== null));
  }

  #nodeAt(address: ReturnType<typeof addressIn>): number | undefined {
    const { surroundings } = this.#sandbox;
    if ("path" in address) return surroundings.nodeAt(address.path, this.#sandbox);
    this.remotePort = address.port;
    if (address.host === SCENARIO_HOST) return address.port - 1;
    return surroundings.nodeAt(`${address.host.toLowerCase()}:${address.port}`, this.#sandbox);
  }

  #sessionOn(connection: Connection): RespSession {
    return new RespSession(
      {
        send: async (command) => {
          const reply = await connection.send(command);
          if (reply === CLOSED) this.#hangUp();
          return reply;
        },
        // Replies that came before a message are still on their way through promises.
        onMessage: (listener) =>
          connection.onMessage((...message) => this.#later(() => listener(...message))),
        close: () => connection.close(),
      },
      {
        write: (bytes) => {
          this.#restartIdleTimer();
          this.push(bytes);
        },
        end: (error) => {
          if (error) this.#sandbox.report(`The client's connection failed: ${messageOf(error)}`);
          this.#hangUp();
        },
        clientId: () => this.#sandbox.host.id() + 1,
      },
    );
  }

  /** The server's end closes. The client reads the last reply before it hears of that. */
  #hangUp(): void {
    this.#session?.close();
    this.#later(() => {
      if (!this.destroyed) this.emit("end");
      this.destroy();
    });
  }

  /** Connecting takes no time, and a timeout that nothing listens for would only make the search larger. */
  #restartIdleTimer(): void {
    const idle = this.#idle;
    idle.timer?.cancel();
    if (!(idle.ms > 0) || this.connecting || this.destroyed || this.listenerCount("timeout") === 0) return;
    idle.timer = this.#sandbox.host.setTimer(idle.ms, () => this.emit("timeout"));
    idle.timer.keepAlive(false);
  }

  #later(task: () => void): void {
    this.#sandbox.own(immediates).setImmediate(task);
  }
}

/** The members of `net` and of `tls`. Nothing is encrypted. */
export function sockets(sandbox: Sandbox) {
  class Socket extends VirtualSocket {
    constructor() {
      super(sandbox);
    }
  }
  const connect = (...values: unknown[]) => new Socket().connect(...values);
  return { Socket, connect, createConnection: connect };
}

/** `dns.promises`. A name stands for itself, so that a socket can still tell which server is meant. */
export const NAMES = { lookup: async (address: string) => ({ address, family: 4 }) };
