/**
 * A scenario's `shared` object stands in for a database or a service. The object lives in the process that ran
 * `setup`. A thread gets a proxy, and each call on it travels as a request on a local connection, so that the
 * scheduler orders it like a Redis command.
 */
import { messageOf } from "./errors.ts";
import { type Connection, type Host, LOCAL_NODE, type Role } from "./host.ts";
import { asJson } from "./returned.ts";
import { observed } from "./tasks.ts";

export const SHARING_ADVICE = `Each thread, and each of "setup" and "check", runs like a separate process, with its own copy of every module. Say what is meant:
  shared: () => ({ charges: 0, charge() { this.charges++; } })   a database or a service: await shared.charge()
  oneProcess: true    the threads are concurrent requests to one process, and share its memory
  oneProcess: false   they really are separate processes`;

export type Call = Omit<Extract<Role, { kind: "call" }>, "kind">;

/** `thrown` has the error's message, and its own fields such as `code`. */
export type Answer = { readonly value?: unknown } | { readonly thrown: { readonly message: string } };

const memberAt = (object: unknown, path: readonly string[]) =>
  path.reduce((owner, name) => (owner === undefined || owner === null ? owner : Object(owner)[name]), object);

function invoke(object: object, { method, args }: Call): unknown {
  const path = method.split(".");
  return Reflect.apply(memberAt(object, path) as () => unknown, memberAt(object, path.slice(0, -1)), args);
}

/** Runs one call on the object itself. */
export async function answerCall(object: object, call: Call, host: Host): Promise<Answer> {
  const { method } = call;
  if (typeof memberAt(object, method.split(".")) !== "function")
    host.refuse(`"shared" has no method "${method}".`);
  try {
    const value = await invoke(object, call);
    return { value: asJson(value, `shared.${method}`, host) };
  } catch (error) {
    return { thrown: { ...(error instanceof Error && error), message: messageOf(error) } };
  }
}

/** Sends calls to the object. Calls that are in flight together may run in any order, so each has a connection. */
function callSender(host: Host): (call: Call) => Promise<unknown> {
  const connections: Connection[] = [];
  const busy = new Set<Connection>();
  return async ({ method, args }) => {
    // JSON would drop a callback without a word.
    const text = JSON.stringify(args, (_, part) => {
      if (typeof part === "function" || part instanceof Map || part instanceof Set)
        host.refuse(`The arguments of shared.${method}() must be JSON: no function, Map or Set.`);
      return part;
    });
    const connection = connections.find((one) => !busy.has(one)) ?? host.connect(LOCAL_NODE);
    if (!connections.includes(connection)) connections.push(connection);
    busy.add(connection);
    const answer: Answer = JSON.parse(String(await connection.send(["CALL", method, text])));
    busy.delete(connection);
    if ("thrown" in answer) throw Object.assign(new Error(answer.thrown.message), answer.thrown);
    return answer.value;
  };
}

/** The call in a request on a local connection, if that is what it is. */
export function callIn([kind, method = "", args = "[]"]: readonly string[]): Call | undefined {
  return kind === "CALL" ? { method, args: JSON.parse(args) } : undefined;
}

/** How a proxy reaches the object, which may differ from one moment to the next. */
export interface Access {
  /** The value of a member that is neither a method nor an object. */
  read(path: readonly string[]): { readonly value: unknown } | undefined;
  call(call: Call): unknown;
  refuse(reason: string): void;
}

/** Stands for the member at `path`. With `new` it stands for the instance too, as in `new Pool().query()`. */
export function sharedProxy(access: Access, path: readonly string[] = []): object {
  const name = ["shared", ...path].join(".");
  // Only an ordinary function can be both called and constructed.
  function member() {}
  return new Proxy(member, {
    get(_, key) {
      if (typeof key === "symbol" || key === "then" || key === "__esModule") return undefined;
      const known = access.read([...path, key]);
      return known ? known.value : sharedProxy(access, [...path, key]);
    },
    set(_, key) {
      access.refuse(`The code assigns ${name}.${String(key)}. Give "shared" a method that does it.`);
      return true;
    },
    apply: (_, __, args) => access.call({ method: path.join(".") || "default", args }),
    construct: () => sharedProxy(access, path),
  });
}

/** For a thread. `shape` is a copy of the object that is only looked at, to tell methods from data. */
export function remoteAccess(host: Host, shape: () => object): Access {
  const send = callSender(host);
  return {
    read(path) {
      const member = memberAt(shape(), path);
      if (member === Object(member)) return undefined;
      host.refuse(
        `A thread reads shared.${path.join(".")}, which is not a method. Threads can only call the methods of "shared", so add one that returns it.`,
      );
      return { value: undefined };
    },
    call: (call) => observed(send(call)),
    refuse: (reason) => host.refuse(reason),
  };
}

/** For `setup`, `outcome` and `check`, whose imports of a replaced module lead to the object itself. */
export function directAccess(host: Host, object: object): Access {
  return {
    read(path) {
      const value = memberAt(object, path);
      return value === Object(value) ? undefined : { value };
    },
    call: (call) => invoke(object, call),
    refuse: (reason) => host.refuse(reason),
  };
}
