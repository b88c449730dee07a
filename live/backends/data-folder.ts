// A folder is held by listening on a socket named after it. Unlike a lock file, that ends with the process,
// so a server restarted right after a SIGKILL gets its own folder back.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, realpath, rm } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

async function listenOn(address: string): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(address), "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

async function hold(folder: string): Promise<Server | undefined> {
  const name = `racelab-${createHash("sha256").update(folder).digest("hex").slice(0, 24)}`;
  if (process.platform === "linux") return listenOn(`\0${name}`);
  if (process.platform === "win32") return listenOn(`\\\\.\\pipe\\${name}`);
  // Elsewhere a socket is a file, which outlives a killed process.
  const path = join(tmpdir(), name);
  const probe = connect(path);
  await once(probe, "connect").catch(async (error) => {
    if (error.code === "ECONNREFUSED") await rm(path, { force: true });
  });
  probe.destroy();
  return listenOn(path);
}

/** Creates the folder if need be, and holds it. Gives nothing if a running server holds it already. */
export async function claimFolder(wanted: string) {
  await mkdir(wanted, { recursive: true, mode: 0o700 });
  const folder = await realpath(wanted);
  const lock = await hold(folder);
  return lock && { folder, release: () => new Promise((resolve) => lock.close(resolve)) };
}
