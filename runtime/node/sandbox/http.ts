/** As much of `http` as lets a framework build its server and answer an injected request, as Fastify's `inject()` does. */
import { createRequire } from "node:module";
import { inherits } from "node:util";
import type { Sandbox } from "./sandbox.ts";
import { forbidden } from "./seal.ts";

const require = createRequire(import.meta.url);

export function httpServers(sandbox: Sandbox): object {
  const http: typeof import("node:http") = require("node:http");
  // Node's Date header reads the real clock, and starts a real timer.
  function ServerResponse(this: object, ...values: unknown[]) {
    Reflect.apply(http.ServerResponse, this, values);
    Object.assign(this, { sendDate: false });
  }
  inherits(ServerResponse, http.ServerResponse);
  const createServer = (...values: []) =>
    Object.assign(http.createServer(...values), { listen: forbidden(sandbox, "server.listen") });
  return { ServerResponse, createServer };
}
