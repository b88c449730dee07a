import Redis from "ioredis";
import { expect, test } from "vitest";
import { VirtualThread } from "../thread/virtual-thread.ts";
import { createClient } from "./client.ts";

function membersOf(object) {
  if (object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))];
}

/** What the small client makes of a name. The conformance suite compares its own members with ioredis's. */
function treatmentOf(name, reach) {
  const host = new VirtualThread({ id: 0, symbolicTokens: false }, async () => {});
  const target = reach(createClient(host, 0));
  if (name in target) return "own";
  try {
    target[name]()?.exec?.();
  } catch {}
  const { refusal, snapshot } = host.view();
  return refusal ? "refused" : snapshot.connections[0].pending[0]?.command[0];
}

test.each([
  ["client", (client) => client],
  ["pipeline", (client) => client.pipeline()],
])("each member of an ioredis %s is implemented, sent as its command, or refused", (_, reach) => {
  const real = new Redis({ lazyConnect: true });
  const commands = new Set([...real.getBuiltinCommands(), "sentinel"]);
  const names = [...membersOf(reach(real)), "stream", "condition"].filter(
    (name) => !["call", "quit"].includes(name),
  );
  const allowed = (name) => ["own", "refused", ...(commands.has(name) ? [name.toUpperCase()] : [])];
  expect(names.length).toBeGreaterThan(500);
  expect(names.filter((name) => !allowed(name).includes(treatmentOf(name, reach)))).toEqual([]);
});
