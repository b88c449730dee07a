// A script is a deterministic function of its arguments and of the answers to its calls, because the
// interpreter refuses every other input. So each invocation is learnt as a tree: a node is the next call
// or the result, and an edge is an answer. Following the tree makes the calls without running Lua. Where an
// edge is missing, Lua runs from the start and is handed the answers so far, so no call is made twice.
import type { Answer } from "../answer.ts";
import type { Command } from "../reply.ts";
import type { Lua } from "./lua.ts";

type Edges = Map<string, Step>;
type Step = { readonly command: Command; readonly next: Edges } | { readonly result: Answer };

/** About this many characters are remembered; then everything is forgotten. */
const CAPACITY = 4_000_000;
const STEP_OVERHEAD = 100;

const labelOf = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (typeof part === "bigint" ? { integer: String(part) } : part));

export function memoized(lua: Lua): Lua {
  let roots: Edges = new Map();
  let used = 0;
  return {
    compile: lua.compile,
    run(invocation, redisCall) {
      if (used > CAPACITY) [roots, used] = [new Map(), 0];
      let edges = roots;
      let label = JSON.stringify(invocation);
      const answers: Answer[] = [];
      const follow = (command: Command, next: Edges): Answer => {
        const answer = redisCall(command);
        edges = next;
        label = typeof answer === "object" ? labelOf(answer) : `${typeof answer} ${answer}`;
        return answer;
      };
      const learn = (step: Step): void => {
        if (used > CAPACITY) return;
        edges.set(label, step);
        used += STEP_OVERHEAD + label.length + labelOf(step).length;
      };

      for (let step = edges.get(label); step; step = edges.get(label)) {
        if ("result" in step) return step.result;
        answers.push(follow(step.command, step.next));
      }
      let replayed = 0;
      const result = lua.run(invocation, (command) => {
        if (replayed < answers.length) return answers[replayed++] as Answer;
        const next: Edges = new Map();
        learn({ command, next });
        return follow(command, next);
      });
      learn({ result });
      return result;
    },
  };
}
