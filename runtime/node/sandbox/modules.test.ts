import { expect, test } from "vitest";
import { project, resultOf, resultsOf, searchFile, threadFile } from "../fixtures/project.ts";

// Each call is given nothing to act on: it must be refused before Node sees it.
test.each([
  ["fs.readFileSync", "fs.readFileSync()", 'import fs from "node:fs";'],
  ["fs.promises.writeFile", "await promises.writeFile()", 'import { promises } from "fs";'],
  ["fs.promises.readFile", '(await import("node:fs/promises")).readFile()'],
  ["fs.write", "fs.writeSync()", 'import fs from "node:fs";'],
  ["own connection", 'new (require("net").Socket)().connect(1, "other.invalid")'],
  ["http.Server", "new (class extends http.Server {})()", 'import * as http from "http";'],
  ["fetch", "await fetch()"],
  [
    "child_process.execSync",
    'createRequire(import.meta.url)("child_process").execSync()',
    'import { createRequire } from "module";',
  ],
  ["worker_threads.Worker", "new Worker()", 'import { Worker } from "worker_threads";'],
  ["ReadableStream", "new ReadableStream()"],
  ["process.binding", 'process.binding("fs")'],
  ["fs.existsSync", 'require("fs").existsSync("lock")'],
  ["MessageChannel", "new MessageChannel()"],
  ["os.freemem", "freemem()", 'import { freemem } from "os";'],
  ["process.memoryUsage", "process.memoryUsage()"],
  ["process.exit", "process.exit()"],
  ["process.exitCode", "process.exitCode = 1"],
  ["console.assert", "console.assert(true); console.assert(1 > 2)"],
  ["crypto.subtle.digest", "await crypto.subtle.digest()"],
  ["crypto.generateKeySync", 'require("crypto").generateKeySync()'],
  ["vm.runInThisContext", 'require("vm").runInThisContext()'],
  ["eval", '(0, eval)("this")'],
  ["own connection", "await new Redis().ping()", 'import Redis from "ioredis";'],
  ["own connection", 'await redis.duplicate({ host: "other.invalid" }).ping()'],
  ["cannot be bundled", 'await import(["some", "package"].join("-"))'],
  ["BLOBREADER", 'await new Blob(["text"]).text()', 'import { Blob } from "buffer";'],
  [
    "spins on setImmediate",
    "for (;;) await setImmediate()",
    'import { setImmediate } from "timers/promises";',
  ],
])("%s is refused at its line, although the code catches errors", async (cause, call, head) => {
  const refusal = await searchFile(project(threadFile(`try { ${call}; } catch {}`, head))).catch(
    (error) => error,
  );
  expect(refusal.name).toBe("RefusedError");
  expect(refusal.message).toContain(cause);
  expect(refusal.message).toContain("scenario.ts:3: ");
});

test("a refusal inside a package names the user's line and the package's", async () => {
  const path = project({
    "scenario.ts": threadFile("log();", 'import log from "logger";'),
    "node_modules/logger/index.js": '\nmodule.exports = () => require("fs").appendFileSync();',
  });
  await expect(searchFile(path)).rejects.toThrow(
    /scenario\.ts:3: .*\(in node_modules\/logger\/index\.js:2\)/,
  );
});

test("a connection opened while a module loads is refused at its line", async () => {
  const path = project({
    "scenario.ts": threadFile("", 'import "./client.ts";'),
    "client.ts": 'import { Redis } from "ioredis";\nexport const redis = new Redis();',
  });
  await expect(searchFile(path)).rejects.toThrow(/client\.ts:2: .*own connection/);
});

test("a command that the model lacks is refused, although the code catches errors", async () => {
  const path = project(threadFile('await redis.geoadd("places", 1, 2, "here").catch(() => {});'));
  await expect(searchFile(path)).rejects.toThrow("GEOADD");
});

test("importing a forbidden module is fine, and pure functions work", async () => {
  const head = `import "fs"; import "node:https"; import "child_process"; import assert from "assert/strict"; import { createHash } from "crypto"; import { gzipSync, gunzipSync } from "zlib";`;
  const body = `assert.equal(String(gunzipSync(gzipSync("a"))), "a"); return createHash("md5").update("a").digest("hex");`;
  expect(await resultOf(body, head)).toBe("0cc175b9c0f1b6a831c399e269772661");
});

test("a logger may write to standard output, and publish to channels that only its own thread hears", async () => {
  const head = 'import fs from "fs"; import { channel } from "diagnostics_channel";';
  const body = `let heard = 0;
    channel("log").subscribe(() => heard++);
    await redis.get("x");
    channel("log").publish({});
    return [heard, fs.writeSync(1, "four")];`;
  expect(await resultsOf(threadFile(body, head, 2))).toEqual(Array(2).fill([1, 4]));
});

test("an optional package that is not installed is not found, as in Node", async () => {
  expect(await resultOf('try { require("not-installed"); } catch (error) { return error.code; }')).toBe(
    "MODULE_NOT_FOUND",
  );
});

test("a Lua file may be imported, or read from beside its module", async () => {
  const files = {
    "scenario.ts": threadFile(
      "return [await redis.eval(one, 0), await redis.eval(two, 0)];",
      'import one from "./lib/one.lua"; import two from "./lib/two.cjs";',
    ),
    "lib/one.lua": "return 1",
    "lib/two.lua": "return 2",
    "lib/two.cjs":
      'module.exports = require("fs").readFileSync(require("path").join(__dirname, "two.lua"), "utf8");',
  };
  expect(await resultsOf(files)).toEqual([[1, 2]]);
});

test("a compiled module finds the files beside it, wherever its source map points", async () => {
  const map = { version: 3, sources: ["../src/index.ts"], sourcesContent: [""], mappings: "AAAA" };
  const files = {
    "scenario.ts": threadFile("return script;", 'import script from "package/dist/index.js";'),
    "node_modules/package/dist/index.js": `module.exports = require("fs").readFileSync(__dirname + "/one.lua", "utf8");
//# sourceMappingURL=index.js.map`,
    "node_modules/package/dist/index.js.map": JSON.stringify(map),
    "node_modules/package/dist/one.lua": "return 1",
  };
  expect(await resultsOf(files)).toEqual(["return 1"]);
});

test.each([
  ["asks for Node's type tests, as lodash does", 'process.binding("util").isMap(new Map())', true],
  [
    "tries out a stream, as axios does",
    "(() => { try { return !!new ReadableStream(); } catch { return false; } })()",
    false,
  ],
  ["asks where it runs, as pg does", 'navigator.userAgent.startsWith("Node.js/")', true],
  ["reads .env, as dotenv does", 'require("fs").readFileSync(__dirname + "/../../.env", "utf8")', "TTL=5"],
  [
    "names a package that is not installed, as NestJS does",
    '((load) => { try { load(); } catch (error) { return error.code; } })(() => require("validator"))',
    "MODULE_NOT_FOUND",
  ],
])("a package loads although it %s", async (_, expression, value) => {
  const files = {
    "scenario.ts": threadFile("return found;", 'import found from "package";'),
    "node_modules/package/index.js": `module.exports = ${expression};`,
    ".env": "TTL=5",
  };
  expect(await resultsOf(files)).toEqual([value]);
});
