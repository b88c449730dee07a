import { expect, test } from "vitest";
import { project, searchFile } from "./fixtures/project.ts";

/** The names are reserved, and no socket is opened to them. */
const search = (made, fields, options) =>
  searchFile(
    project({
      "scenario.ts": `import { add } from "./counter.ts";
export default { ${fields}, thread: add,
  outcome: ({ redis, nodes }) => Promise.all([redis, ...nodes].map((one) => one.get("app:n"))) };`,
      "counter.ts": `import Redis from "ioredis";
const redis = ${made};
export const add = async () => void (await redis.set("n", Number(await redis.get("n")) + 1));`,
    }),
    options,
  );
const values = ({ outcomes }) => outcomes.map(({ value }) => value).sort();

test.each([
  'new Redis({ host: "cache.invalid", keyPrefix: "app:", password: "secret", lazyConnect: true })',
  'new Redis("rediss://user:secret@cache.invalid", { keyPrefix: "app:", enableOfflineQueue: false })',
  'new (class extends Redis {})(6379, "cache.invalid").duplicate({ keyPrefix: "app:" })',
])("a module's own client races on the scenario's Redis: %s", async (made) => {
  const report = await search(made, 'addresses: ["redis://cache.invalid"]');
  expect([report.schedules, values(report)]).toEqual(["6", [["1"], ["2"]]]);
});

test("later addresses are the extra nodes", async () => {
  const made = 'new Redis("b.invalid:7000", { keyPrefix: "app:" })';
  const report = await search(made, 'nodes: 1, addresses: ["a.invalid", "b.invalid:7000"]', { threads: 1 });
  expect(values(report)).toEqual([[null, "1"]]);
});

test("an address that is not listed is named, without its password", async () => {
  const made = 'new Redis("redis://:secret@b.invalid")';
  const { message } = await search(made, 'addresses: ["a.invalid"]').catch((error) => error);
  expect(message).toMatch(/counter\.ts:2: .*add "b\.invalid:6379" to/);
  expect(message).not.toContain("secret");
});

test.each([
  ['new Redis({ sentinels: [{ host: "a.invalid", port: 1 }], name: "main" })', '["a.invalid:1"]', "SENTINEL"],
  ['new Redis.Cluster(["a.invalid:7000"])', '["a.invalid:7000"]', "Cluster"],
  ["null", '["redis://a b"]', "must be a URL"],
  ['new Redis("redis://a.invalid/2")', '["a.invalid"]', "database"],
  ["null", '"a.invalid"', "must be a list"],
  ["null", '["a.invalid", "b.invalid"]', '"nodes" must be 1'],
  ["null", '["a.invalid", "a.invalid:6379"], nodes: 1', "twice"],
])("%s with the addresses %s is an error", async (made, addresses, cause) => {
  await expect(search(made, `addresses: ${addresses}`)).rejects.toThrow(cause);
});
