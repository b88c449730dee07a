import { type LuaEngine, load, type RedisProps, type ReplyValue } from "lua-redis-wasm";
import { RefusedError } from "../../scenario/errors.ts";
import type { Answer } from "../answer.ts";
import { fromBytes } from "../bytes.ts";
import { MODELLED_VERSION } from "../commands/connection.ts";
import { ErrorReply, UnsupportedCommandError } from "../errors.ts";
import type { Command } from "../reply.ts";
import { COMPILE, harnessed, OUT_OF_FUEL, REFUSE } from "./harness.ts";
import type { Invocation, Lua, RedisCall } from "./lua.ts";
import { fromLua, toBuffer, toLua } from "./values.ts";

const MAX_INSTRUCTIONS = 20_000_000;
const MAX_CALLS = 100_000;

const redisProps: RedisProps = {
  REDIS_VERSION: { value: MODELLED_VERSION },
  REDIS_VERSION_NUM: {
    value: MODELLED_VERSION.split(".").reduce((sum, part) => sum * 256 + Number(part), 0),
  },
  // These concern replicas, permissions and the debugger, none of which a script's result depends on here.
  replicate_commands: { returns: true },
  set_repl: { returns: null },
  REPL_NONE: { value: 0 },
  REPL_AOF: { value: 1 },
  REPL_SLAVE: { value: 2 },
  REPL_REPLICA: { value: 2 },
  REPL_ALL: { value: 3 },
  acl_check_cmd: { returns: true },
  breakpoint: { returns: false },
  debug: { returns: null },
};

const runaway = (what: string) => new RefusedError(`A Lua script was stopped because it ${what}`);

/** The answer to a call that never reaches Redis: one with no arguments, or a report from the harness. */
function ownAnswer([name, what]: Command): ErrorReply | undefined {
  if (name === undefined)
    return new ErrorReply("ERR Please specify at least one argument for this redis lib call");
  if (name !== REFUSE) return undefined;
  if (what === undefined)
    return new ErrorReply("ERR Lua redis lib command arguments must be strings or integers");
  throw new UnsupportedCommandError(`${what} in a script`, "it could not be run faithfully");
}

function errorText(thrown: Answer): string {
  if (thrown instanceof ErrorReply) return thrown.error;
  const text = String(thrown ?? "nil").replace(
    /__RLUA_E__:global-read:(.*)/,
    "Script attempted to access nonexistent global variable '$1'",
  );
  return `ERR ${text.replace(/[\r\n]/g, " ")}`;
}

/** Lua 5.1, as Redis embeds it. */
export async function openInterpreter(): Promise<Lua> {
  // The library expects Node's Buffer, which a browser lacks.
  globalThis.Buffer ??= (await import("buffer/index.js")).Buffer as unknown as BufferConstructor;
  let onCall: (args: Buffer[]) => ReplyValue = () => null;
  const start = async () => {
    const module = await load({ profile: "redis-7.0", limits: { maxFuel: MAX_INSTRUCTIONS }, redisProps });
    return module.create({ redisCall: (args) => onCall(args), redisPcall: (args) => onCall(args), log() {} });
  };
  let engine: LuaEngine | undefined = await start();
  const shas = new Map<string, string>();
  const scripts = new Map<string, { source: string; harnessed: Buffer }>();

  function evaluate(code: Buffer, { keys, args }: Omit<Invocation, "sha">): ReplyValue {
    if (!engine) throw runaway("came right after one that ran out of memory");
    try {
      return engine.evalWithArgs(code, keys.map(toBuffer), args.map(toBuffer));
    } catch {
      // After a WebAssembly trap the interpreter's memory may be corrupt, so a new one is started.
      engine = undefined;
      void start().then((fresh) => {
        engine = fresh;
      });
      throw runaway("ran out of memory");
    }
  }

  /** The line at which a script failed. The harness can hide it, so the script is run again alone, on the same answers. */
  function failedLine(source: string, invocation: Invocation, answers: readonly Answer[]): number {
    let calls = 0;
    onCall = () => toLua(answers[calls++] ?? null);
    const failure = evaluate(toBuffer(source), invocation);
    return (failure && typeof failure === "object" && "meta" in failure && failure.meta?.line) || 1;
  }

  function run(invocation: Invocation, redisCall: RedisCall): Answer {
    const script = scripts.get(invocation.sha);
    if (!script) throw new Error(`The script ${invocation.sha} was never compiled`);
    const answers: Answer[] = [];
    let refusal: unknown;
    onCall = (args) => {
      try {
        if (answers.length >= MAX_CALLS) refusal ??= runaway(`made more than ${MAX_CALLS} calls`);
        if (refusal) throw refusal;
        const command = args.map(fromBytes);
        const answer = ownAnswer(command) ?? redisCall(command);
        answers.push(answer);
        return toLua(answer);
      } catch (error) {
        refusal = error;
        return { err: Buffer.from(OUT_OF_FUEL) };
      }
    };
    const ending = evaluate(script.harnessed, invocation);
    if (refusal) throw refusal;
    if (!Array.isArray(ending)) throw runaway(`ran more than ${MAX_INSTRUCTIONS} instructions`);
    const value = fromLua(ending[1] ?? null);
    if (ending[0] === 1) return value;
    if (value === "not enough memory") throw runaway("ran out of memory");
    // A failed redis.call and a call of `error` both arrive as text. Only the second needs "ERR" in front.
    const failedCall = answers.find((answer) => answer instanceof ErrorReply && answer.error === value);
    const line = failedLine(script.source, invocation, answers);
    return new ErrorReply(
      `${errorText(failedCall ?? value)} script: ${invocation.sha}, on @user_script:${line}.`,
    );
  }

  function compile(source: string): string {
    const known = shas.get(source);
    if (known) return known;
    if (source.startsWith("#!")) throw new UnsupportedCommandError("a script that begins with #!");
    const [sha, problem] = fromLua(evaluate(toBuffer(COMPILE), { keys: [], args: [source] })) as [
      string,
      string?,
    ];
    if (problem) throw new ErrorReply(`ERR Error compiling script (new function): ${problem}`);
    shas.set(source, sha);
    scripts.set(sha, { source, harnessed: toBuffer(harnessed(source)) });
    return sha;
  }

  return { compile, run };
}
