import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";

const EVERY_INTERFACE = ["0.0.0.0", "::"];

/** Lists the URLs of a server that listens on this address, with the one for its own machine first. */
export function urlsOf({ address, family, port }: AddressInfo): string[] {
  if (!EVERY_INTERFACE.includes(address))
    return [`http://${family === "IPv6" ? `[${address}]` : address}:${port}`];
  const own = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const lan = own.filter((each) => each.family === "IPv4" && !each.internal).map((each) => each.address);
  return ["127.0.0.1", ...lan].map((host) => `http://${host}:${port}`);
}
