import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "../engine/scenario/errors.ts";
import { withRunner } from "../live/with-runner.ts";
import { interrupted } from "../runtime/node/interrupted.ts";
import { type AppOptions, createApp } from "../server/app/app.ts";
import { urlsOf } from "../server/http/urls.ts";

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly redis?: string;
  readonly dataDir?: string;
  readonly publicUrl?: URL;
  readonly trustProxy?: string;
}

type PageOptions = Omit<AppOptions, "root"> & { readonly port: number };

function listenFailure(error: NodeJS.ErrnoException, { host, port }: PageOptions): InputError {
  return new InputError(
    error.code === "EADDRINUSE"
      ? `Port ${port} is in use. Choose another with --port.`
      : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
  );
}

/** Serves the page until `stop`. `ready` gives the lines to print, from the page's URLs. */
export async function servePage(
  options: PageOptions,
  ready: (urls: readonly string[]) => string[],
  stop: AbortSignal,
): Promise<void> {
  const root = fileURLToPath(new URL(/* @vite-ignore */ "../web", import.meta.url));
  const [app] = await Promise.all([createApp({ ...options, root }), options.runner.warmUp()]);
  try {
    await app.listen({ port: options.port, host: options.host }).catch((error) => {
      throw listenFailure(error, options);
    });
    console.log(ready(urlsOf(app.server.address() as AddressInfo)).join("\n"));
    if (!stop.aborted) await new Promise((resolve) => stop.addEventListener("abort", resolve));
  } finally {
    await app.close();
  }
}

export async function serve(options: ServeOptions): Promise<void> {
  const stop = interrupted();
  const { redis, dataDir = join(homedir(), ".racelab") } = options;
  const ready =
    (backend: string) =>
    ([local, ...others]: readonly string[]) => [
      `Racelab is ready at ${local}`,
      ...others.map((url) => `On your network: ${url}`),
      `Races run on ${backend}. Ctrl-C stops.`,
    ];
  await withRunner(
    redis,
    (runner) => servePage({ ...options, runner }, ready(runner.backend.label), stop),
    dataDir,
  );
}
