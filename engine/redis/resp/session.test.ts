import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fromBytes, toBytes } from "../bytes.ts";
import { CommandParser, inlineCommand, MAX_COMMAND_BYTES, MAX_WORDS } from "./command-parser.ts";
import { plain } from "./encoding.ts";
import { RespSession } from "./session.ts";

/** A session whose commands wait until the test answers them. */
function open() {
  const rig = { sent: [], answers: [], written: "", closed: false, ends: [] };
  const session = new RespSession(
    {
      send: (command) =>
        new Promise((resolve, reject) => {
          rig.sent.push(command.join(" "));
          rig.answers.push({ resolve, reject });
        }),
      onMessage: (listener) => (rig.publish = listener),
      close: () => (rig.closed = true),
    },
    {
      write: (bytes) => (rig.written += fromBytes(bytes)),
      end: (error) => rig.ends.push(error),
      clientId: () => 7,
    },
  );
  /** Sends inline commands, and gives what has been written since the last call, with spaces for line breaks. */
  rig.say = async (...lines) => {
    session.receive(toBytes(lines.map((line) => `${line}\r\n`).join("")));
    await setImmediate();
    const { written } = rig;
    rig.written = "";
    return written.replaceAll("\r\n", " ").trim();
  };
  return rig;
}

test("commands are read whole, however their bytes are cut", () => {
  const word = fc.uint8Array({ maxLength: 600, size: "max" }).map(fromBytes);
  const commands = fc.array(fc.array(word, { minLength: 1, maxLength: 4 }), { maxLength: 6 });
  const property = fc.property(commands, fc.integer({ min: 1, max: 700 }), (sent, size) => {
    const bytes = toBytes(sent.map((command) => plain(command, 2)).join(""));
    const [parser, read] = [new CommandParser(), []];
    for (let at = 0; at < bytes.length; at += size) {
      parser.append(bytes.subarray(at, at + size));
      for (let command = parser.next(); command; command = parser.next()) read.push(command);
    }
    expect(read).toEqual(sent);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a line is split as redis-cli splits it", () => {
  const line = String.raw`  SET "a b\n\"" 'it\'s' "\xe9\x94\x81\xff" "" plain`;
  expect(inlineCommand(line)).toEqual(["SET", 'a b\n"', "it's", "锁\udcff", "", "plain"]);
});

test.each([
  [`*${MAX_WORDS + 1}`, "at most 1048576 words"],
  [`*1\r\n$${MAX_COMMAND_BYTES + 1}`, "at most 64 MiB"],
  ["*1\r\n:1", "expected '$'"],
  ["*1\r\n$1\r\nab", "longer than its stated length"],
  ["*x", "invalid multibulk length"],
  ["a".repeat(70_000), "too big inline request"],
  ['GET "a', "unbalanced quotes"],
  ["POST / HTTP/1.1", "not HTTP"],
])("bad input (%#) is answered after the earlier commands, and ends the session", async (input, cause) => {
  const rig = open();
  expect(await rig.say("GET a", input, "DEL a")).toBe("");
  rig.answers[0].resolve(null);
  expect(await rig.say()).toMatch(/^\$-1 -ERR Protocol error/);
  expect([rig.sent, rig.closed]).toEqual([["GET a"], true]);
  expect(rig.ends.map(String)).toEqual([expect.stringContaining(cause)]);
});

test("a handshake is no step, and its passwords go nowhere", async () => {
  const rig = open();
  const handshake = [
    "CLIENT SETINFO LIB-NAME x",
    "select 0",
    "AUTH secret",
    "CLIENT GETNAME",
    "CLIENT ID",
    "PING",
  ];
  expect(await rig.say("HELLO 3 AUTH me secret SETNAME app")).toMatch(/^%7 .* proto :3 /);
  expect(await rig.say(...handshake, "COMMAND DOCS", "HELLO 4")).toMatch(
    /^(\+OK ){3}\$3 app :7 \+PONG %0 -NOPROTO/,
  );
  expect(await rig.say("INFO")).toContain("loading:0");
  expect(rig.sent).toEqual([]);

  await rig.say("MULTI", "AUTH secret", "HELLO 3 AUTH me secret", "PING");
  expect(rig.sent).toEqual(["MULTI", "PING"]);
});

test("replies keep their commands' order, and the protocol of their time", async () => {
  const rig = open();
  await rig.say("ZSCORE z a", "HELLO 3", "ZSCORE z a", "QUIT", "GET late");
  rig.answers[1].resolve("2");
  expect(await rig.say()).toBe("");
  rig.answers[0].resolve("1");
  expect(await rig.say()).toMatch(/^\$1 1 %7 .* ,2 \+OK$/);
  expect([rig.sent.length, rig.ends]).toEqual([2, [undefined]]);
});

test("a message follows the confirmation of its subscription, and overtakes a blocked command", async () => {
  const rig = open();
  await rig.say("HELLO 3");
  await rig.say("SUBSCRIBE a", "BLPOP jobs 0");
  rig.publish("a", "1");
  expect(await rig.say()).toBe("");
  rig.answers[0].resolve(1);
  expect(await rig.say()).toBe(">3 $9 subscribe $1 a :1 >3 $7 message $1 a $1 1");
  rig.publish("a", "2");
  expect(await rig.say()).toBe(">3 $7 message $1 a $1 2");
});

test("a subscribed RESP2 client may only subscribe and ping", async () => {
  const rig = open();
  await rig.say("SUBSCRIBE a");
  rig.answers[0].resolve(1);
  await rig.say();
  expect(await rig.say("GET a", "PING")).toMatch(/^-ERR Can't execute 'get'.* \*2 \$4 pong \$0$/);
});

test("a connection that fails ends the session with its error", async () => {
  const rig = open();
  await rig.say("GET a");
  rig.answers[0].reject("lost");
  expect([await rig.say("GET b"), rig.ends, rig.closed]).toEqual(["", ["lost"], true]);
});
