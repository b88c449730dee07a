/**
 * Keeps a Lua script inside a prefix, wherever its keys and channels come from: KEYS, ARGV or its own text.
 *
 * A preamble replaces `redis` with a local whose `call` adds the prefix, and hides every other way to the
 * real one. The script follows in the same block, so it cannot undo those locals; and on the same line, so its
 * errors keep their line numbers. The text is the same for every run, so Redis caches it once.
 */
import { STREAM_OPTION_LENGTHS } from "../../engine/redis/commands/blocking.ts";
import type { Command, Reply } from "../../engine/redis/reply.ts";
import { DATA_SHAPES, hasOneKey } from "./key-positions.ts";
import { metered } from "./script-meter.ts";

/** Begins the error of a script that calls a command which a run may not send. */
export const REFUSAL = "RACELAB_REFUSED";

const findShape = DATA_SHAPES.map(
  ({ names, range = [1, 0, 1], countAt = 0, mostWords = "length", streams = false }) =>
    `if find(" ${names} ", name, 1, true) and length <= ${mostWords} then
       return ${[...range, countAt, streams].join(", ")}
     end`,
).join(" ");

const streamOptionLengths = Object.entries(STREAM_OPTION_LENGTHS).map(
  ([option, length]) => `${option} = ${length}`,
);

/** The other ways to the real `redis`, besides its name. */
const HIDDEN = "server, _G, getfenv, setfenv, load, loadstring, loadfile, dofile, debug, getmetatable";

/**
 * Positions count from 0, as in the shapes. The library functions are captured first: before Redis 7 a
 * script could replace them.
 */
const PREAMBLE = `
  local redis = (function(real)
    local find, upper, sub = string.find, string.upper, string.sub
    local type, select, unpack, tonumber, error = type, select, unpack, tonumber, error
    local call, pcall = real.call, real.pcall
    local encode, substitutions, calls = cjson.encode, cjson.decode(table.remove(ARGV)), 0
    local keySet, prefix, listed = table.remove(ARGV), table.remove(ARGV), {}
    for at, key in ipairs(KEYS) do listed[key] = true KEYS[at] = sub(key, #prefix + 1) end
    local function shape(name, length) ${findShape} end
    local function streamKeys(words, length)
      local at, lengths = 2, {${streamOptionLengths.join(", ")}}
      while type(words[at]) == "string" and lengths[upper(words[at])] do at = at + lengths[upper(words[at])] end
      if type(words[at]) == "string" and upper(words[at]) == "STREAMS" then return at, at + (length - at - 1) / 2 end
    end
    local function unprefix(list)
      if type(list) == "table" and type(list[1]) == "string" and sub(list[1], 1, #prefix) == prefix then
        list[1] = sub(list[1], #prefix + 1)
      end
    end
    local function place(words, first, last, step)
      for at = first + 1, last + 1, step do
        local word = words[at]
        if type(word) ~= "string" and type(word) ~= "number" then return end
        words[at] = prefix .. word
        if not listed[words[at]] then listed[words[at]] = true call("SADD", keySet, words[at]) end
      end
    end
    local function substitutionFor(words)
      calls = calls + 1
      local substitution = substitutions[calls .. ""]
      if not substitution or #words ~= #substitution.of then return end
      for at, word in ipairs(substitution.of) do
        if words[at] ~= word and words[at] ~= tonumber(word) then return end
      end
      return substitution
    end
    local function guarded(send)
      return function(...)
        local words, length = {...}, select("#", ...)
        local substitution = substitutionFor(words)
        if substitution then words, length = substitution.command, #substitution.command end
        if type(words[1]) == "string" then
          local first, last, step, countAt, streams = shape(" " .. upper(words[1]) .. " ", length)
          if streams then first, last = streamKeys(words, length) end
          if not first or find(words[1], " ", 1, true) then error("${REFUSAL} " .. words[1], 0) end
          place(words, first, last < 0 and length + last or last, step)
          if countAt > 0 then place(words, countAt + 1, countAt + (tonumber(words[countAt + 1]) or 0), 1) end
        end
        local reply = send(unpack(words, 1, length))
        if substitution and substitution.reply and (substitution.expected == nil or encode(reply) == encode(substitution.expected)) then
          return substitution.reply
        end
        unprefix(reply)
        if type(reply) == "table" and reply[1] and find(upper(words[1]), "^XREAD") then
          for at = 1, #reply do unprefix(reply[at]) end
        end
        return reply
      end
    end
    return {
      call = guarded(call), pcall = guarded(pcall),
      sha1hex = real.sha1hex, error_reply = real.error_reply, status_reply = real.status_reply,
      setresp = real.setresp, replicate_commands = real.replicate_commands, log = function() end,
      set_repl = function() end, REPL_NONE = 0, REPL_AOF = 1, REPL_SLAVE = 2, REPL_REPLICA = 2, REPL_ALL = 3,
      breakpoint = function() return false end, debug = function() end, acl_check_cmd = real.acl_check_cmd,
      REDIS_VERSION = real.REDIS_VERSION, REDIS_VERSION_NUM = real.REDIS_VERSION_NUM,
      LOG_DEBUG = 0, LOG_VERBOSE = 1, LOG_NOTICE = 2, LOG_WARNING = 3,
    }
  end)(redis)
  local ${HIDDEN} = redis;
`.replace(/\s+/g, " ");

/** A call whose key comes from KEYS. It must be on one line, so that no Lua comment can end inside the match. */
const CALL_ON_DECLARED_KEY = /redis\.p?call\( *(["'])(\w+)\1 *, *KEYS\[\d+\] *([,)])/g;
const ANY_WAY_OUT = new RegExp(`redis|KEYS|${HIDDEN.replaceAll(", ", "|")}`);

/**
 * Most scripts only pass one of KEYS to a one-key command, and KEYS already have the prefix. If nothing else
 * in the text so much as mentions Redis or KEYS, it needs no preamble, which is far longer than such a script.
 */
function keepsToItsKeys(script: string): boolean {
  const rest = script.replace(CALL_ON_DECLARED_KEY, (call, _, name: string, next: string) =>
    hasOneKey(name.toUpperCase(), next === ",") ? " " : call,
  );
  return !ANY_WAY_OUT.test(rest);
}

/** Replay has the preamble send `command` in place of a script's call, if that call is `of`. */
export interface Substitution {
  /** Which of the script's calls, counting from 1. */
  readonly call: number;
  readonly of: Command;
  readonly command: Command;
  /** If given, the script gets this reply and not Redis's, unless Redis's differs from `expected`. */
  readonly reply?: Reply;
  readonly expected?: Reply;
}

export interface Guarded {
  readonly text: string;
  /** It then takes three more arguments, last: the prefix, the set that lists the run's keys, and its substitutions. */
  readonly hasPreamble: boolean;
}

export function guardScript(script: string): Guarded {
  const hasPreamble = !keepsToItsKeys(script);
  return { text: (hasPreamble ? PREAMBLE : "") + metered(script), hasPreamble };
}

/** The preamble's last argument. Lua's cjson takes bytes that are not text as they are, but not as escapes. */
export function spellSubstitutions(substitutions: readonly Substitution[]): string {
  return JSON.stringify(Object.fromEntries(substitutions.map((one) => [one.call, one]))).replace(
    /\\(?:u(dc[\da-f]{2})|.)/g,
    (escaped, code: string | undefined) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : escaped),
  );
}
