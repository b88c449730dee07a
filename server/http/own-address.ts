/**
 * Another site must not reach this server through a visitor's browser: neither by opening a socket to it
 * (a foreign Origin) nor by pointing its own name at it (DNS rebinding: a foreign Host).
 */
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";

export interface Address {
  /** The host name or IP address that the server listens on. */
  readonly host: string;
  /** The URL that browsers use, if the server is behind a reverse proxy or has a DNS name. */
  readonly publicUrl?: URL | undefined;
}

const bare = (name: string) => name.replace(/^\[|\]$/g, "").toLowerCase();

export function isLoopback(host: string): boolean {
  const name = bare(host);
  return name === "localhost" || name === "::1" || (isIP(name) === 4 && name.startsWith("127."));
}

function isOwnName(name: string, { host, publicUrl }: Address): boolean {
  if (isLoopback(name) || name === publicUrl?.hostname) return true;
  if (isLoopback(host)) return false;
  // Any IP address will do: DNS rebinding needs a name, and in a container the server cannot know its public address.
  const machine = hostname().toLowerCase();
  return isIP(bare(name)) !== 0 || [bare(host), machine, `${machine}.local`].includes(name);
}

/** Returns the reason to refuse a request with these headers, or undefined to accept it. */
export function refusalOf({ host, origin }: IncomingHttpHeaders, address: Address): string | undefined {
  const asked = URL.parse(`http://${host ?? ""}`);
  if (!asked || !isOwnName(asked.hostname, address)) {
    return "Racelab does not answer to this host name. To allow it, start with --public-url <its URL>.";
  }
  const own =
    origin === undefined || origin === address.publicUrl?.origin || URL.parse(origin)?.host === asked.host;
  return own ? undefined : "Racelab does not answer pages from another origin.";
}
