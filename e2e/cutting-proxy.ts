import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { basename } from "node:path";
import { pipeline } from "node:stream";

/** The ways in which an outage meets a request: no answer, a reverse proxy's error, and half a file. */
const CUTS = [
  (response) => response.destroy(),
  (response) => response.writeHead(502).end(),
  (response) => response.writeHead(200, { "content-length": 1000 }).write("//", () => response.destroy()),
];

/** Stands before a server, and cuts the first request for each built file that is not `spared`. */
export async function startCuttingProxy(serverUrl: string, spared: readonly string[]) {
  const { hostname: host, port } = new URL(serverUrl);
  const cut = new Set<string>();
  const delivered = new Set<string>();

  const proxy = createServer((request, response) => {
    const { url: path, method, headers } = request;
    const file = basename(path);
    // A browser silently repeats a request that fails on a connection it has used before.
    response.shouldKeepAlive = false;
    if (path.startsWith("/assets/") && !spared.includes(file) && !cut.has(file))
      return CUTS[cut.add(file).size % CUTS.length](response);
    const forwarded = forward({ host, port, path, method, headers }, (answer) => {
      response.writeHead(answer.statusCode, { ...answer.headers, connection: "close" });
      pipeline(answer, response, () => delivered.add(file));
    });
    pipeline(request, forwarded, () => {});
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    const upstream = connect(Number(port), host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** The files that were cut, and then asked for again. */
    recovered: () => [...cut].filter((file) => delivered.has(file)),
    close: () => void proxy.close(),
  };
}
