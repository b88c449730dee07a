/** A scenario's `addresses` say which of its nodes a module means when it makes a client for itself. */
import { InputError } from "../../engine/scenario/errors.ts";

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|::1):/;

/** A socket's path, or `host:port`, without any user or password. */
function addressOf(given: string): string {
  if (/^\d+$/.test(given)) return `localhost:${given}`;
  const path = /^(?:unix:(?:\/\/)?)?(\/[^/][^?]*)/.exec(given)?.[1];
  if (path) return path;
  const url = `redis://${given.replace(/^(?:\w+:)?\/\//, "")}`;
  if (!URL.canParse(url)) throw new InputError('Each of "addresses" must be a URL, "host:port" or a path.');
  const { hostname, port } = new URL(url);
  return `${hostname.replace(/^\[|\]$/g, "").toLowerCase() || "localhost"}:${port || 6379}`;
}

export function resolveAddresses(given: unknown = [], nodes: number): string[] {
  if (!Array.isArray(given) || !given.every((one) => typeof one === "string"))
    throw new InputError('"addresses" must be a list such as ["localhost:6379"].');
  if (given.length > nodes + 1)
    throw new InputError(
      `"addresses" names ${given.length} servers, so "nodes" must be ${given.length - 1}.`,
    );
  const addresses = given.map(addressOf);
  if (new Set(addresses).size < addresses.length) throw new InputError('"addresses" names a server twice.');
  return addresses;
}

/** Libraries differ in their default name for this machine, so any of its names will do. */
export function nodeOf(addresses: readonly string[], address: string): number | undefined {
  const sameMachine = (one: string) => one.replace(LOOPBACK, "") === address.replace(LOOPBACK, "");
  const node = addresses.includes(address) ? addresses.indexOf(address) : addresses.findIndex(sameMachine);
  return node < 0 ? undefined : node;
}

export function unlisted(address: string): string {
  return `The code opens its own connection to ${address}. If that is Redis, add ${JSON.stringify(address)} to the scenario's "addresses" and Racelab's Redis will stand in for it. Any other server needs a stand-in.`;
}
