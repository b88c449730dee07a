import { expect, onTestFinished, test } from "vitest";
import { ROOMS_AN_HOUR, WRONG_GUESSES_A_MINUTE } from "./entry-guard.ts";
import { classroom, connect, startServer, twoServers, UNLOCKED } from "./fixtures/classroom.ts";

const rig = twoServers();

function join(url, code, fields = {}) {
  const client = connect(url);
  return client.ask({ type: "join", code, token: client.token, ...fields });
}

test("only the secret controls a room or reads its results, and neither it nor a token is stored", async () => {
  const { code, secret, teacher, learners, results } = await classroom(rig.urls, ["Ada"]);
  const other = await classroom(rig.urls);
  expect(await connect(rig.urls[1]).ask({ type: "teach", code, secret: other.secret })).toBe("no-room");
  expect(await learners[0].ask({ type: "lock", locked: true })).toBe("invalid");
  expect(Object.keys(learners[0].parts).sort()).toEqual(["cursor", "exhibit", "stage", "you"]);
  for (const key of ["", learners[0].token, teacher.parts.invitation.invite])
    expect((await results(key)).status).toBe(404);
  const everything = JSON.stringify([await rig.redis.hgetall(`racelab:room:${code}`), teacher.parts]);
  expect(everything).not.toContain(secret);
  expect(everything).not.toContain(learners[0].token);
});

test("a nickname is taken once, even by two servers at once, and must be visible text", async () => {
  const { code } = await classroom(rig.urls);
  const answers = await Promise.all([
    join(rig.urls[0], code, { name: "Ada" }),
    join(rig.urls[1], code, { name: " ＡＤＡ" }),
  ]);
  expect(answers.sort()).toEqual(["done", "name-taken"]);
  expect(await join(rig.urls[0], code)).toBe("name-needed");
  for (const name of [
    " ",
    "\u200b",
    "\u3164",
    "\u2800 \uffa0",
    "\u{1d159}",
    "a\nb",
    "a\u202eb",
    "\ud800a",
    "x".repeat(25),
  ]) {
    expect(await join(rig.urls[0], code, { name })).toBe("invalid");
  }
  for (const name of ["__proto__", "a:b", '"\\', "👩‍💻"])
    expect(await join(rig.urls[0], code, { name })).toBe("done");
});

test("a locked room still takes back its own, but not someone who was removed", async () => {
  const { code, teacher, learners, start } = await classroom(rig.urls, ["Ada", "Bo"]);
  const [ada, bo] = learners;
  const activity = await start({ type: "poll", ...UNLOCKED });
  await ada.ask({ type: "vote", activity, guess: 0 });
  await teacher.ask({ type: "remove", learner: ada.parts.you.id });
  expect(await ada.until(() => ada.dismissed)).toBe("removed");
  expect(await join(rig.urls[0], code, { token: ada.token, name: "Eve" })).toBe("removed");
  await teacher.ask({ type: "lock", locked: true });
  expect(await join(rig.urls[1], code, { name: "New" })).toBe("locked");
  expect(await join(rig.urls[1], code, { token: bo.token })).toBe("done");
  await teacher.ask({ type: "reveal", activity });
  expect(Math.max(...teacher.parts.stage.result.votes)).toBe(0);
});

test("guessing blocks the short code at that address, but not its teacher, its learners or the QR code", async () => {
  const { url, stop } = await startServer(rig.runner);
  onTestFinished(stop);
  const { code, secret, teacher, learners } = await classroom([url], ["Ada"]);
  const guesses = await Promise.all(
    Array.from({ length: WRONG_GUESSES_A_MINUTE + 1 }, () => join(url, "AAAAAA")),
  );
  expect(guesses.filter((answer) => answer === "no-room")).toHaveLength(WRONG_GUESSES_A_MINUTE);
  expect(await join(url, code, { name: "Bo" })).toBe("too-many");
  expect(await join(url, code, { name: "Bo", invite: teacher.parts.invitation.invite })).toBe("done");
  expect(await join(url, code, { token: learners[0].token })).toBe("done");
  expect(await connect(url).ask({ type: "teach", code, secret })).toBe("done");
});

test("one address opens only so many rooms", async () => {
  const { url, stop } = await startServer(rig.runner);
  onTestFinished(stop);
  const open = async () => (await fetch(`${url}/api/rooms`, { method: "POST" })).status;
  const statuses = await Promise.all(Array.from({ length: ROOMS_AN_HOUR + 1 }, open));
  expect(statuses.sort()).toEqual([...Array(ROOMS_AN_HOUR).fill(201), 429]);
});

test("every use restarts a room's thirty days, and an expired room sends everyone away", async () => {
  const { code, teacher, learners } = await classroom(rig.urls, ["Ada"]);
  const key = `racelab:room:${code}`;
  await rig.redis.expire(key, 60);
  await teacher.ask({ type: "lobby" });
  expect(await rig.redis.ttl(key)).toBeGreaterThan(29 * 24 * 60 * 60);
  await rig.redis.del(key);
  expect(await join(rig.urls[1], code, { token: learners[0].token })).toBe("no-room");
  teacher.socket.send(JSON.stringify({ type: "lobby", id: 0 }));
  expect(await teacher.until(() => teacher.dismissed)).toBe("no-room");
  expect(await rig.redis.exists(key)).toBe(0);
});

test("a server on loopback gives the command that opens it; one with a public URL gives that", async () => {
  const { teacher } = await classroom(rig.urls);
  expect(teacher.parts.invitation.origins).toEqual([]);
  expect(teacher.parts.invitation.command).toContain(`--host 0.0.0.0 --port ${new URL(rig.urls[0]).port}`);
  const { url, stop } = await startServer(rig.runner, { publicUrl: new URL("https://race.example") });
  onTestFinished(stop);
  const { invitation } = (await classroom([url])).teacher.parts;
  expect([invitation.origins, invitation.command]).toEqual([["https://race.example"], undefined]);
});
