import { once } from "node:events";
import type { Redis } from "ioredis";
import { clientFile, loadClient } from "./client-library.ts";
import { reconnectAtOnce } from "./client-scope.ts";
import type { Sandbox } from "./sandbox.ts";
import { shared } from "./shared-objects.ts";
import { SCENARIO_HOST } from "./socket.ts";

/** These leave out parts of the handshake, which every run would otherwise spend time on. */
const QUICK = { disableClientInfo: true, enableReadyCheck: false, maintNotifications: "disabled" } as const;

/** Makes a scenario's `redis` and `nodes`, with the ioredis that is installed in `folder`, or else Racelab's. */
export function scenarioClients(folder: string): (sandbox: Sandbox, node: number) => Promise<Redis> {
  const Client = loadClient(clientFile("ioredis", folder) ?? "") as typeof Redis;
  shared("Redis.prototype", Client.prototype);
  return async (sandbox, node) => {
    const address = { host: SCENARIO_HOST, port: node + 1 };
    const client = new Client({ ...QUICK, ...address, retryStrategy: reconnectAtOnce(sandbox) });
    // Once it is ready, each command reaches the host from the line that sent it.
    await once(client, "ready");
    return client;
  };
}
