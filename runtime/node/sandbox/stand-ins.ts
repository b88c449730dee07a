/** The members of otherwise forbidden modules that ordinary applications need, in a form that is safe. */
import channels from "node:diagnostics_channel";
import { virtualPerformance } from "./clock.ts";
import { filePromises, files } from "./files.ts";
import { httpServers } from "./http.ts";
import { localStorageClass } from "./local-storage.ts";
import type { Sandbox } from "./sandbox.ts";
import { sockets } from "./socket.ts";

let runs = 0;

/** Real channels, under names that no other run has. */
function diagnosticsChannels(): object {
  const prefix = `${++runs}:`;
  const names = ["channel", "tracingChannel", "subscribe", "unsubscribe", "hasSubscribers"] as const;
  return Object.fromEntries(
    names.map((method) => [
      method,
      (name: unknown, ...rest: unknown[]) =>
        Reflect.apply(channels[method], channels, [typeof name === "string" ? prefix + name : name, ...rest]),
    ]),
  );
}

export const STAND_INS: Readonly<Record<string, (sandbox: Sandbox) => object>> = {
  async_hooks: (sandbox) => ({ AsyncLocalStorage: sandbox.own(localStorageClass) }),
  diagnostics_channel: diagnosticsChannels,
  fs: files,
  "fs/promises": (sandbox) => sandbox.own(filePromises),
  http: httpServers,
  net: (sandbox) => sandbox.own(sockets),
  perf_hooks: (sandbox) => ({ performance: sandbox.own(virtualPerformance) }),
  tls: (sandbox) => ({ connect: sandbox.own(sockets).connect }),
  tty: () => ({ isatty: () => false }),
};
