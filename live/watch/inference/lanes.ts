/** Puts tasks on as few lanes as explain the traffic: two tasks share one only if one thread could have done both. */
import { nameOf } from "../../../engine/trace/analysis/commands.ts";
import type { Sent } from "./sighting.ts";
import type { Task } from "./tasks.ts";

interface Lane {
  readonly connections: Set<number>;
  readonly tasks: Task[];
  until: number;
}

/** With this many lanes, one is no longer kept for its own connection. */
const FEW_LANES = 12;
/** With this many, a lone command goes on a lane that is busy. */
const MANY_LANES = 24;
/** A client that only set things up has gone once it has been quiet for this long. */
const SET_UP_MS = 50;

const loneCommand = ({ commands }: Task) => (commands.length === 1 ? commands[0] : undefined);

/** Different commands in one read are a pipeline, or as good as one. Equal ones are threads that share a connection. */
function continuesPipeline({ tasks }: Lane, sent: Sent): boolean {
  const { connection, arrivedAt } = sent.item;
  const isBeside = (task: Task) =>
    task.from === arrivedAt && loneCommand(task)?.item.connection === connection;
  const beside = tasks.slice(tasks.findLastIndex((task) => !isBeside(task)) + 1);
  const isAlike = ({ event }: Sent) =>
    event.command.length === sent.event.command.length &&
    event.command.every((word, at) => word === sent.event.command[at]);
  return beside.length > 0 && !beside.some(({ commands }) => commands.some(isAlike));
}

/** The lane of each command, numbered from 0 in the order in which they began. */
export function lanesOf(tasks: readonly Task[]): Map<Sent, number> {
  const lastUse = new Map<number, Task>();
  for (const task of tasks) for (const { item } of task.commands) lastUse.set(item.connection, task);
  const onlySetUp = (lane: Lane) =>
    [...lane.connections].every((connection) => lane.tasks.includes(lastUse.get(connection) as Task)) &&
    lane.tasks.every((task) =>
      /^(M?SET|HSET|DEL|FLUSH.*)$/.test(nameOf(loneCommand(task)?.event.command ?? [])),
    );

  const lanes: Lane[] = [];
  const laneOf = new Map<Sent, number>();
  for (const task of tasks) {
    const lone = loneCommand(task);
    const connections = task.commands.map(({ item }) => item.connection);
    const free = lanes.filter(({ until }) => until <= task.from);
    const isOwn = (lane: Lane) => connections.some((connection) => lane.connections.has(connection));
    const lane =
      (lone && lanes.findLast((one) => continuesPipeline(one, lone))) ??
      free.find(isOwn) ??
      free.find(
        (one) => lanes.length >= FEW_LANES || (task.from - one.until > SET_UP_MS && onlySetUp(one)),
      ) ??
      (lone && lanes.length >= MANY_LANES ? (lanes.find(isOwn) ?? lanes.at(-1)) : undefined) ??
      (lanes[lanes.push({ connections: new Set(), tasks: [], until: 0 }) - 1] as Lane);
    lane.tasks.push(task);
    lane.until = Math.max(lane.until, task.until);
    for (const connection of connections) lane.connections.add(connection);
    for (const sent of task.commands) laneOf.set(sent, lanes.indexOf(lane));
  }
  return laneOf;
}
