/** `npm run dev`: Vite serves the page, and passes its sockets to a server that restarts whenever it is rebuilt. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { build, createServer } from "vite";
import { SOCKET_PATH } from "../server/wire/limits.ts";
import { ROOMS_PATH } from "../server/wire/room-limits.ts";
import { freePort } from "./redis-server.ts";

const port = await freePort();
let server: ChildProcess | undefined;
let restarting = Promise.resolve();

async function restart(): Promise<void> {
  if (server?.kill()) await once(server, "exit");
  const args = ["dist/node/cli.js", "serve", "--port", String(port), ...process.argv.slice(2)];
  server = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "inherit"] });
}

const target = `http://127.0.0.1:${port}`;
const page = await createServer({
  server: { proxy: { [SOCKET_PATH]: { target, ws: true }, [ROOMS_PATH]: { target } } },
});
await build({
  configFile: "vite.node.config.ts",
  logLevel: "warn",
  build: { watch: {} },
  plugins: [
    {
      name: "racelab-restart",
      writeBundle() {
        restarting = restarting.then(restart);
      },
    },
  ],
});
process.once("exit", () => server?.kill());
await page.listen();
page.printUrls();
