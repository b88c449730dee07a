/** A scenario's `addresses` say which of its nodes a module means when it makes a client for itself. */
import { InputError } from "../../engine/scenario/errors.ts";
import { addressOf } from "./sandbox/ioredis.ts";

export function resolveAddresses(given: unknown = [], nodes: number): string[] {
  if (!Array.isArray(given) || !given.every((one) => typeof one === "string"))
    throw new InputError('"addresses" must be a list such as ["localhost:6379"].');
  if (given.length > nodes + 1)
    throw new InputError(
      `"addresses" names ${given.length} servers, so "nodes" must be ${given.length - 1}.`,
    );
  const addresses = given.map((one) => addressOf(one));
  if (new Set(addresses).size < addresses.length) throw new InputError('"addresses" names a server twice.');
  return addresses;
}

export function unlisted(address: string): string {
  return `The code opens its own connection with new Redis(). Add ${JSON.stringify(address)} to the scenario's "addresses" and Racelab's Redis will stand in for that server, or hand the code the scenario's \`redis\`.`;
}
