import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";

const HANDSHAKE = /^\*\d+\r\n\$\d+\r\n(hello|client|info)\r\n/i;

/** What a client wrote in one go: one command, or a whole transaction. */
export interface Request {
  readonly text: string;
  readonly client: Socket;
  readonly upstream: Socket;
}

/** The network between one thread and Redis: a TCP proxy that passes handshakes, and hands over every other request. */
export class Link {
  onRequest: (request: Request) => void = () => {};
  private readonly sockets = new Set<Socket>();

  private constructor(private readonly server: Server) {}

  static async open(redisPort: number): Promise<Link> {
    const link = new Link(createServer({ noDelay: true }, (client) => link.accept(client, redisPort)));
    await once(link.server.listen(0, "127.0.0.1"), "listening");
    return link;
  }

  get url(): string {
    return `redis://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Drops every connection. The port stays open, so a client may connect again. */
  drop(): void {
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  close(): void {
    this.drop();
    this.server.close();
  }

  private accept(client: Socket, redisPort: number): void {
    const upstream = connect({ port: redisPort, host: "127.0.0.1", noDelay: true });
    for (const socket of [client, upstream]) this.sockets.add(socket.on("error", () => {}));
    upstream.on("data", (bytes) => client.writable && client.write(bytes));
    client.on("data", (bytes) => {
      const text = bytes.toString();
      if (HANDSHAKE.test(text)) upstream.write(text);
      else this.onRequest({ text, client, upstream });
    });
  }
}
