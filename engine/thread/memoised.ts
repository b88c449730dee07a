/**
 * Thousands of runs may end differently, yet give `outcome` and `check` the same results and the same replies.
 * Loading a file's modules for each of them would take most of a search's time, so their runs are remembered.
 */
import type { Input, Program, ThreadRun, ThreadView } from "./program.ts";

/** By input. An answer that read the clock is keyed by the time as well. */
type Answers = Map<string, { readonly view: ThreadView; readonly next: Answers }>;

/** This bounds the memory. Beyond it, the code just runs. */
const MAX_ANSWERS = 5000;

/** A program that runs its code only for a history of inputs that it has not seen. */
export function memoised(program: Program): Program {
  const first: Answers = new Map();
  let count = 0;
  return {
    subject: program.subject,
    spawn(role, identity) {
      const skipped: [Input, number][] = [];
      let answers = first;
      let run: ThreadRun | undefined;
      return {
        async feed(input, now) {
          const key = JSON.stringify(answers === first ? [role, identity, input] : input);
          let answer = run ? undefined : (answers.get(key) ?? answers.get(`${now}${key}`));
          if (answer) skipped.push([input, now]);
          else {
            run ??= program.spawn(role, identity);
            for (const earlier of skipped.splice(0)) await run.feed(...earlier);
            answer = { view: await run.feed(input, now), next: new Map() };
            if (count++ < MAX_ANSWERS)
              answers.set(`${answer.view.reaction.readClock ? now : ""}${key}`, answer);
          }
          answers = answer.next;
          return answer.view;
        },
        dispose: () => run?.dispose(),
      };
    },
  };
}
