/** What a soak sends. Each function is one visit, and throws if the server answers wrongly. */
import assert from "node:assert/strict";
import { once } from "node:events";
import type { TeacherRequest, WithoutId } from "../server/wire/room-requests.ts";
import { openRoom, RoomClient } from "../tooling/room-client.ts";
import { ask, connect } from "./socket.ts";

const LESSONS = ["unlocked", "set-nx-lock", "lua-atomic", "watch-multi", "reentrant-lock", "redlock"];
const LEARNERS = 6;

export async function visitRaces(url: string, turn: number): Promise<void> {
  const socket = await connect(url);
  const lesson = LESSONS[turn % LESSONS.length] ?? "";
  const slow = { type: "repeat", lesson, threads: 3, jitter: 20, runs: 1000 } as const;
  await ask(socket, { type: "race", id: 1, lesson, threads: 2 + (turn % 7) }, "finished");
  await ask(socket, { type: "replay", id: 2, lesson: "unlocked", threads: 2, schedule: [] }, "finished");
  socket.send(JSON.stringify({ ...slow, id: 3 }));
  await ask(socket, { type: "race", id: 4, lesson: "unlocked" }, "finished");
  await ask(socket, { type: "cancel", id: 3 }, "cancelled");
  await ask(socket, { type: "race", id: 5, lesson, threads: 3, jitter: 500 }, "started");
  socket.terminate();
}

export async function openClass(url: string) {
  const { code, secret } = await openRoom(url);
  const teacher = new RoomClient(url);
  await teacher.ask({ type: "teach", code, secret });
  async function order(request: WithoutId<TeacherRequest>, kind?: string): Promise<string> {
    assert.equal(await teacher.ask(request), "done", request.type);
    if (!kind) return "";
    return teacher.until(({ stage }) => stage?.kind === kind && "activity" in stage && stage.activity);
  }
  async function join(index: number): Promise<RoomClient> {
    const learner = new RoomClient(url);
    const token = `learner-${index}`.padEnd(20, "-");
    assert.equal(await learner.ask({ type: "join", code, token, name: `Learner ${index}` }), "done");
    return learner;
  }
  return {
    /** Everybody joins, votes, plays a round and loses their connection. */
    async visit(): Promise<void> {
      const learners = await Promise.all(Array.from({ length: LEARNERS }, (_, index) => join(index)));
      const poll = await order({ type: "poll", lesson: "unlocked", variant: "default" }, "poll");
      for (const learner of learners)
        assert.equal(await learner.ask({ type: "vote", activity: poll, guess: 900 }), "done");
      await order({ type: "reveal", activity: poll });
      const round = await order({ type: "deal", lesson: "set-nx-lock", threads: 4 }, "round");
      await order({ type: "tap", activity: round, thread: 0, sent: 0 });
      for (const { socket } of learners) socket.terminate();
    },
    async end(): Promise<void> {
      teacher.socket.send(JSON.stringify({ type: "delete", id: 0 }));
      await once(teacher.socket, "close");
    },
  };
}
