import { expect, test } from "vitest";
import { project, searchFile } from "./fixtures/project.ts";

const search = (head, thread, check) =>
  searchFile(
    project(`${head}\nexport default { async thread({ redis }) { ${thread} }, check() { ${check} } };`),
  );

test.each([
  ["let most: number = 0;", "most++", "most"],
  ["const seen = { most: 0 };", "seen.most += 1", "seen"],
  ["const paid: string[] = [];", 'paid.push("a")', "paid"],
  ["const winners = new Set();", "winners.add(1)", "winners"],
])("a check that relies on `%s` is refused", async (head, thread, name) => {
  await expect(search(head, thread, `if (!${name}) return "wrong";`)).rejects.toThrow(
    `the variable "${name}"`,
  );
});

test.each([
  ["a constant", "const LIMIT = 1;", "await redis.set('n', LIMIT)", "void LIMIT"],
  ["a thread's own state", "let tries = 0;", "tries++", ""],
  ["a variable that each fills for itself", "let key;", "key ??= 'n'", "key ??= 'n'"],
  ["a local of the same name", "let n = 0;", "n++", "const n = 1; void n"],
  ["a wrapper with a set method", "const store = { set() {} };", "store.set()", "void store"],
])("%s is fine", async (_, head, thread, check) => {
  expect((await search(head, thread, check)).verdict).toBe("holds");
});
