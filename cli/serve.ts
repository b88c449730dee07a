import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "../engine/scenario/errors.ts";
import type { Runner } from "../live/runner/runner.ts";
import { withRunner } from "../live/with-runner.ts";
import { interrupted } from "../runtime/node/interrupted.ts";
import { createApp } from "../server/app/app.ts";
import { urlsOf } from "../server/http/urls.ts";

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly redis?: string;
  readonly dataDir?: string;
  readonly publicUrl?: URL;
  readonly trustProxy?: string;
}

function listenFailure(error: NodeJS.ErrnoException, { host, port }: ServeOptions): InputError {
  return new InputError(
    error.code === "EADDRINUSE"
      ? `Port ${port} is in use. Choose another with --port.`
      : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
  );
}

async function listen(runner: Runner, options: ServeOptions, stop: AbortSignal): Promise<void> {
  const root = fileURLToPath(new URL(/* @vite-ignore */ "../web", import.meta.url));
  const [app] = await Promise.all([createApp({ ...options, runner, root }), runner.warmUp()]);
  try {
    await app.listen({ port: options.port, host: options.host }).catch((error) => {
      throw listenFailure(error, options);
    });
    const [local, ...others] = urlsOf(app.server.address() as AddressInfo);
    console.log(`Racelab is ready at ${local}`);
    for (const url of others) console.log(`On your network: ${url}`);
    console.log(`Races run on ${runner.backend.label}. Ctrl-C stops.`);
    if (!stop.aborted) await new Promise((resolve) => stop.addEventListener("abort", resolve));
  } finally {
    await app.close();
  }
}

export async function serve(options: ServeOptions): Promise<void> {
  const stop = interrupted();
  const { redis, dataDir = join(homedir(), ".racelab") } = options;
  await withRunner(redis, (runner) => listen(runner, options, stop), dataDir);
}
