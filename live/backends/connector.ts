import type { Socket } from "node:net";
import { AbstractConnector } from "ioredis";

const DISCONNECT_WITHIN_MS = 2000;

/** An ioredis `Connector` that calls `open` for each connection, once `ready` has resolved. */
export function connectorTo(open: () => Socket, ready?: () => Promise<void>) {
  return class extends AbstractConnector {
    constructor() {
      super(DISCONNECT_WITHIN_MS);
    }

    async connect(): Promise<Socket> {
      this.connecting = true;
      await ready?.();
      if (!this.connecting) throw new Error("Connection is closed.");
      const stream = open().once("error", (error) => {
        this.firstError = error;
      });
      this.stream = stream;
      return stream;
    }
  };
}
