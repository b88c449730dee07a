import type { Socket } from "node:net";
import { Redis } from "ioredis";
import { Database } from "../../../engine/redis/database.ts";
import { loadLua } from "../../../engine/redis/lua/index.ts";
import type { Instance } from "../backend.ts";
import { connectorTo } from "../connector.ts";
import { Journal } from "./journal.ts";
import { MemorySocket } from "./memory-socket.ts";
import { ModelServer } from "./model-server.ts";

/** The model on the real clock, reached without a port. With a folder, its writes survive the process. */
export async function openBuiltin(folder?: string): Promise<Instance> {
  await loadLua();
  const journal = folder ? new Journal(folder) : undefined;
  const server = new ModelServer(journal?.db ?? new Database(Date.now()), journal);
  const Connector = connectorTo(() => new MemorySocket(server) as unknown as Socket);
  return {
    connect: (options) => new Redis({ ...options, protocol: 2, Connector }),
    async close() {
      server.close();
      journal?.close();
    },
  };
}
