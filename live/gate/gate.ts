import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";
import type { Command, Reply } from "../../engine/redis/reply.ts";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import type { Backend } from "../backends/backend.ts";
import type { Client, GateListener } from "./arrival.ts";
import { GateClient } from "./client.ts";
import { Upstream } from "./upstream.ts";

export const GATE_HOST = "127.0.0.1";

/** Opens the port, or any free one for 0, and gives its number. */
export async function listenOnLoopback(server: Server, wanted: number): Promise<number> {
  await once(server.listen(wanted, GATE_HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "another program is listening on it" : messageOf(error);
    throw new InputError(`Port ${wanted} cannot be opened: ${why}.`);
  });
  return (server.address() as AddressInfo).port;
}

/**
 * Loopback ports that any Redis client can use in place of `backend`. The gate answers handshakes itself, hands
 * each other command to its listener, which may hold it, and reports the order in which Redis ran them.
 */
export class Gate {
  private readonly upstream: Upstream;
  private readonly servers = new Map<number, Server>();
  private readonly open = new Set<Client>();
  private readonly listener: GateListener;
  private lastClientId = 0;

  constructor(backend: Backend, listener: GateListener) {
    this.upstream = new Upstream(backend);
    this.listener = {
      ...listener,
      onClose: (client, dropped) => {
        this.open.delete(client);
        listener.onClose?.(client, dropped);
      },
    };
  }

  get clients(): readonly Client[] {
    return [...this.open];
  }

  /** Opens a port, or any free one, and gives its number. Several may be open, to tell their clients apart. */
  async listen(wanted = 0): Promise<number> {
    const server = createServer({ noDelay: true });
    const port = await listenOnLoopback(server, wanted);
    server.on("connection", (socket) => {
      const client = new GateClient(++this.lastClientId, port, socket, this.upstream, this.listener);
      this.open.add(client);
      this.listener.onConnect?.(client);
    });
    this.servers.set(port, server);
    return port;
  }

  /** Closes a port, and drops its clients. */
  closePort(port: number): void {
    this.servers.get(port)?.close();
    this.servers.delete(port);
    for (const client of this.clients) if (client.port === port) client.drop();
  }

  /** Runs a command of the caller's own, in its turn among the clients'. The listener is not told. */
  run(command: Command): Promise<Reply> {
    return this.upstream.run(command);
  }

  async close(): Promise<void> {
    for (const port of [...this.servers.keys()]) this.closePort(port);
    await this.upstream.close();
  }
}
