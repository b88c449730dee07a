import { describe, expect, test } from "vitest";
import { BACKENDS } from "../../live/fixtures/rig.ts";
import { classroom, connect, twoServers, UNLOCKED } from "./fixtures/classroom.ts";

describe.each(BACKENDS)("two servers on %s", (_, choice) => {
  const rig = twoServers(choice);

  test("votes stay off the wire until the race has run, then join its result", async () => {
    const { teacher, learners, start, results } = await classroom(rig.urls, ["Ada", "小明", "Cy"]);
    const activity = await start({ type: "poll", ...UNLOCKED });
    const heard = [];
    for (const client of [teacher, learners[2]])
      client.socket.on("message", (data) => heard.push(String(data)));

    await learners[0].ask({ type: "vote", activity, guess: 700 });
    await learners[1].ask({ type: "vote", activity, guess: 700 });
    await teacher.until(({ roster }) => roster.learners.filter(({ voted }) => voted).length === 2);
    expect(heard.join()).not.toMatch(/guess|votes|\b700\b/);
    expect(await (await results()).text()).not.toContain(",700,");

    expect(await teacher.ask({ type: "reveal", activity })).toBe("done");
    const { result, choices } = await learners[0].until(
      ({ stage, exhibit }) => exhibit && stage.result && stage,
    );
    expect(result.votes).toEqual(choices.map((choice) => (choice === 700 ? 2 : 0)));
    expect(learners[0].trace).toMatchObject({ mode: "race", ending: { outcome: result.outcome } });
    expect(await learners[2].ask({ type: "vote", activity, guess: result.outcome })).toBe("over");
    expect(await (await results()).text()).toContain(`,700,${result.outcome},`);
  });

  test("a vote that is changed, repeated or sent from another server counts once", async () => {
    const { code, teacher, learners, start } = await classroom(rig.urls, ["Ada"]);
    const activity = await start({ type: "poll", ...UNLOCKED });
    await learners[0].ask({ type: "vote", activity, guess: 0 });
    const again = connect(rig.urls[0]);
    await again.ask({ type: "join", code, token: learners[0].token });
    expect(again.parts.you).toMatchObject({ name: "Ada", guess: 0 });

    const vote = { type: "vote", activity, guess: 900 };
    expect(await Promise.all([again.ask(vote), learners[0].ask(vote)])).toEqual(["done", "done"]);
    expect(await again.ask({ ...vote, guess: 950 })).toBe("invalid");
    await teacher.ask({ type: "lobby" });
    expect(await start({ type: "poll", ...UNLOCKED })).toBe(activity);
    await teacher.ask({ type: "reveal", activity });
    const { result, choices } = teacher.parts.stage;
    expect(result.votes).toEqual(choices.map((choice) => (choice === 900 ? 1 : 0)));
    expect(await again.ask(vote)).toBe("done");
  });

  test("votes that race the reveal are counted exactly when they were accepted", async () => {
    const names = Array.from({ length: 12 }, (_, index) => `L${index}`);
    const { teacher, learners, start } = await classroom(rig.urls, names);
    const activity = await start({ type: "poll", ...UNLOCKED });
    const revealed = teacher.ask({ type: "reveal", activity });
    const answers = [];
    for (const learner of learners) answers.push(await learner.ask({ type: "vote", activity, guess: 0 }));
    await revealed;
    const { result, choices } = teacher.parts.stage;
    expect(result.votes[choices.indexOf(0)]).toBe(answers.filter((answer) => answer === "done").length);
  });

  test("a late joiner gets the lesson, the run and the cursor", async () => {
    const { code, teacher } = await classroom(rig.urls);
    await teacher.ask({ type: "race", lesson: "set-nx-lock", variant: "default", threads: 3 });
    await teacher.ask({ type: "cursor", exhibit: teacher.parts.exhibit.id, at: 4, by: "desk" });
    await teacher.ask({ type: "cursor", exhibit: "an earlier run", at: 9, by: "desk" });
    const late = connect(rig.urls[1]);
    await late.ask({ type: "join", code, token: late.token, name: "Late" });
    expect(late.parts).toMatchObject({ stage: { kind: "follow", lesson: "set-nx-lock" }, cursor: { at: 4 } });
    expect(late.trace).toEqual(teacher.trace);
    expect(late.trace.ending.outcome).toBe(0);
  });
});
