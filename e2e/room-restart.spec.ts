import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { startBuiltServer } from "../tooling/built-server.ts";
import { startRedis } from "../tooling/redis-server.ts";
import { openRoom, RoomClient } from "../tooling/room-client.ts";

for (const backend of ["a private redis-server", "the built-in Redis", "a given URL"]) {
  test(`a room survives a killed server in the middle of a round, on ${backend}`, async () => {
    const data = await mkdtemp(join(tmpdir(), "racelab-restart-"));
    const redis = backend === "a given URL" ? await startRedis() : undefined;
    const args = backend === "a private redis-server" ? [] : ["--redis", redis?.url ?? "builtin"];
    let server = await startBuiltServer({ data, args });
    try {
      const { code, secret } = await openRoom(server.url);
      let [teacher, learner] = [new RoomClient(server.url), new RoomClient(server.url)];
      const { token } = learner;
      await teacher.ask({ type: "teach", code, secret });
      await learner.ask({ type: "join", code, token, name: "小明" });
      await teacher.ask({ type: "deal", lesson: "set-nx-lock", threads: 2 });
      const { activity } = teacher.parts.stage;
      const tap = (thread) =>
        teacher.ask({ type: "tap", activity, thread, sent: teacher.parts.stage.seats[thread].sent });
      for (const thread of [0, 0, 0]) await tap(thread);
      await server.stop("SIGKILL");

      server = await startBuiltServer({ data, args });
      [teacher, learner] = [new RoomClient(server.url), new RoomClient(server.url)];
      expect(await teacher.ask({ type: "teach", code, secret })).toBe("done");
      expect(await learner.ask({ type: "join", code, token })).toBe("done");
      expect(learner.parts.you.name).toBe("小明");
      await tap(1);
      expect(teacher.parts.stage.seats[1].last.reply).toBeNull();
      for (const thread of [0, 1, 1, 1, 1]) expect(await tap(thread)).toBe("done");
      expect(teacher.trace).toMatchObject({ verdict: "holds", ending: { outcome: 0 } });
    } finally {
      await server.stop();
      await redis?.kill();
      await rm(data, { recursive: true, force: true });
    }
  });
}
