import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openBackend } from "../../live/backends/open.ts";
import { Runner } from "../../live/runner/runner.ts";
import { startRedis } from "../../tooling/redis-server.ts";
import { classroom, startServer, UNLOCKED } from "./fixtures/classroom.ts";

test("while Redis is down a vote is refused, not dropped, and the class goes on when it is back", async () => {
  const folder = await mkdtemp(join(tmpdir(), "racelab-outage-"));
  const settings = ["--appendonly", "yes", "--dir", folder];
  let redis = await startRedis(undefined, ...settings);
  const runner = new Runner(await openBackend(redis.url));
  const server = await startServer(runner);
  onTestFinished(async () => {
    await server.stop();
    await runner.close();
    await redis.kill();
    await rm(folder, { recursive: true });
  });
  const { teacher, learners, start, results } = await classroom([server.url], ["Ada", "Bo"]);
  const activity = await start({ type: "poll", ...UNLOCKED });
  const vote = { type: "vote", activity, guess: 0 };
  await learners[0].ask(vote);

  await redis.kill();
  expect(await learners[1].ask(vote)).toBe("unavailable");
  expect((await results()).status).toBe(503);

  redis = await startRedis(redis.port, ...settings);
  await expect.poll(() => learners[1].ask(vote), { timeout: 20_000, interval: 200 }).toBe("done");
  expect(await teacher.ask({ type: "reveal", activity })).toBe("done");
  const { result, choices } = await learners[0].until(({ stage }) => stage.result && stage);
  expect(result.votes[choices.indexOf(0)]).toBe(2);
});
