import { beforeEach, expect, test } from "vitest";
import { connect, twoServers } from "./fixtures/classroom.ts";
import saved from "./fixtures/room.v1.json";
import { resultsCsv } from "./results.ts";
import { RoomState } from "./state.ts";
import { roomKey } from "./stored-format.ts";

const rig = twoServers();
const { code, secret, token, hash, strings } = saved;

beforeEach(async () => {
  await rig.redis.hset(roomKey(code), hash);
  await rig.redis.mset(strings);
});

test("a room stored in format 1 opens, and its round goes on", async () => {
  const [teacher, learner] = rig.urls.map(connect);
  expect(await teacher.ask({ type: "teach", code, secret })).toBe("done");
  expect(await learner.ask({ type: "join", code, token })).toBe("done");
  expect(learner.parts.you.name).toBe("Ada");
  const { activity } = teacher.parts.stage;
  for (const [thread, sent] of [
    [1, 0],
    [0, 1],
    [1, 1],
  ])
    await teacher.ask({ type: "tap", activity, thread, sent });
  expect(teacher.trace.ending.outcome).toBe(100);
});

test("a room in a later format is refused and left as it is", async () => {
  const later = hash["room:"].replace('"version":1', '"version":2');
  await rig.redis.hset(roomKey(code), "room:", later);
  expect(await connect(rig.urls[0]).ask({ type: "teach", code, secret })).toBe("unavailable");
  expect(await rig.redis.hget(roomKey(code), "room:")).toBe(later);
});

test("its results keep a nickname as text and a negative guess as a number", () => {
  const lines = resultsCsv(new RoomState(hash))
    .replace(/"\d{4}-[^"]+Z"/g, "TIME")
    .split("\r\n");
  expect(lines[0]).toMatch(/^\ufeff"nickname","activity"/);
  expect(lines).toContain('"Ada","challenge",2,"unlocked","default",TIME,,,,,"solved",4');
  expect(lines).toContain(`"'=小明;""x""","poll",1,"unlocked","default",TIME,-100,900,"no",,"voted",`);
  expect(lines).toContain('"Ada","round",3,"unlocked","default",TIME,,,,"T1","played",');
  expect(lines.join()).not.toContain("Gone");
});

test("a nickname gets an apostrophe only if a spreadsheet would take it for a value", () => {
  const cellOf = (name) =>
    /\r\n"(.*)","joined"/.exec(
      resultsCsv(new RoomState({ "learner:a": JSON.stringify({ name, at: 0 }) })),
    )[1];
  const values = [
    "007",
    "1/2",
    "1e5",
    "１２",
    "$5",
    "US$5",
    "(5)",
    ".5",
    "-x",
    "+x",
    "@x",
    "＝x",
    "#N/A",
    "'x",
  ];
  for (const name of [...values, "TRUE", "March 3", "Sep-21", "Monday, Jan 4", "下午3:00", "三月五日"])
    expect(cellOf(name)).toBe(`'${name}`);
  for (const name of ["Ada", "Team 7", "R2D2", "May", "小明", "👩‍💻", "O'Neil"])
    expect(cellOf(name)).toBe(name);
});
