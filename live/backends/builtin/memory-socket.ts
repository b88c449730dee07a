import { Duplex } from "node:stream";
import Parser from "redis-parser";
import type { Reply } from "../../../engine/redis/reply.ts";
import { encode } from "../resp.ts";
import type { Client, ModelServer } from "./model-server.ts";

/**
 * A connection to the built-in server. What is written runs unbroken on the next turn of the event loop,
 * so a client that awaits each reply gives every other connection a turn in between.
 */
export class MemorySocket extends Duplex {
  readonly #client: Client;
  readonly #parser: Parser;
  #unsent = "";

  constructor(private readonly server: ModelServer) {
    super({ allowHalfOpen: false });
    this.#client = {
      send: (reply) => this.#send(reply),
      hangUp: () => queueMicrotask(() => this.push(null)),
    };
    this.#parser = new Parser({
      returnReply: (command) => server.receive(this.#client, command),
      returnError: (error) => this.destroy(error),
    });
    server.accept(this.#client);
  }

  override _write(chunk: Buffer, _: string, done: () => void): void {
    setImmediate(() => this.#parser.execute(chunk));
    done();
  }

  override _final(done: () => void): void {
    setImmediate(() => {
      this.server.drop(this.#client);
      done();
    });
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.server.drop(this.#client);
    done(error);
  }

  override _read(): void {}
  setNoDelay(): void {}
  setKeepAlive(): void {}

  #send(reply: Reply): void {
    if (!this.#unsent) {
      queueMicrotask(() => {
        const text = this.#unsent;
        this.#unsent = "";
        this.push(text);
      });
    }
    this.#unsent += encode(reply);
  }
}
