import type { Sandbox } from "./sandbox.ts";
import { shared } from "./shared-objects.ts";

type Members = readonly (readonly [string, unknown])[];

const MAX_DEPTH = 2;

export const AS_A_PROGRAM = "Or search the same code as a program: racelab explore -- node your-script.js";

const known = new WeakMap<object, Members>();

/** Reads each member once for all runs: Node's getters load code, and some of them warn. */
export function membersOf(real: object): Members {
  let members = known.get(real);
  if (!members) {
    const names: string[] = [];
    for (const name in real) names.push(name);
    members = names.map((name) => [name, Reflect.get(real, name)]);
    known.set(real, members);
  }
  return members;
}

/** A function or class that may be imported, extended and passed around, but not called. */
export function forbidden(sandbox: Sandbox, name: string): () => never {
  return function refused() {
    return sandbox.refuse(
      `The code called ${name}, which reaches outside the scenario or differs from run to run. Threads may use only Redis, timers, the clock and randomness: replace this call with a stand-in. ${AS_A_PROGRAM}`,
    );
  };
}

/** A run's own copy of `real`, in which every function is forbidden unless it is known to be `pure`. */
export function sealed(sandbox: Sandbox, name: string, real: object, pure?: RegExp): Record<string, unknown> {
  const copy = (path: string, object: object, depth: number) => {
    const own: Record<string, unknown> = {};
    for (const [key, member] of membersOf(object)) {
      if (member !== Object(member)) own[key] = member;
      else if (depth === 0 && pure?.test(key)) own[key] = shared(`${path}.${key}`, member);
      else if (typeof member === "function") own[key] = forbidden(sandbox, `${path}.${key}`);
      else if (Array.isArray(member)) own[key] = member.filter((item) => item !== Object(item));
      else if (depth < MAX_DEPTH) own[key] = copy(`${path}.${key}`, Object(member), depth + 1);
    }
    return own;
  };
  return copy(name, real, 0);
}
