import { expect, test } from "vitest";
import { project, searchFile } from "../fixtures/project.ts";

const complaints = async (body) => {
  const text = `export default { threads: 1, async thread({ holding, sleep }) {
    const job = (lock = "lock") => holding(lock, () => sleep(5));
    ${body}
  } };`;
  return (await searchFile(project(text))).violations.map(({ message }) => message);
};

test.each([
  "await Promise.all([job(), job()]);",
  'await Promise.all([holding("lock", async () => {}), holding("lock", async () => {})]);',
  'await holding("lock", async () => void setTimeout(job, 2)); await job();',
])("two tasks of one thread are two holders: %s", async (body) => {
  expect(await complaints(body)).toEqual(['T1 threw: two of its tasks were both inside "lock"']);
});

test.each([
  "await job(); await job();",
  'await Promise.all([job("a"), job("b")]);',
  'await holding("lock", async () => { await sleep(1); await Promise.all([job(), job()]); });',
])("one holder may come in again: %s", async (body) => {
  expect(await complaints(body)).toEqual([]);
});
