import { withWrappedFormatCalls } from "./format-calls.ts";
import { wideIntegersFor } from "./wide-integers.ts";

/** What the interpreter raises when a script has used up its instructions. */
export const OUT_OF_FUEL = "Script killed by fuel limit";
/** The first word of the call by which the harness reports something that it cannot run faithfully. */
export const REFUSE = "racelab:refuse";

// These locals hide the globals in which the interpreter differs from Redis. It prints numeric arguments with
// 14 digits rather than 17, lets a script catch the end of its fuel, and keeps state from one script to the next.
// `server` is Valkey's name for `redis`.
const SHADOWS = `
local function racelab_refused(what) return function() redis.call("${REFUSE}", what) end end
local redis, math, cjson, os, coroutine, pcall, xpcall, tostring, loadstring, load, collectgarbage, gcinfo, _G = (function()
  local function over(base, own) return setmetatable(own, {__index = base}) end
  local function only(library, own)
    return setmetatable(own, {__index = function(_, name) return racelab_refused(library .. "." .. name) end})
  end
  local function exact(send) return function(...)
    local args, count = {...}, select("#", ...)
    for i = 1, count do
      local kind = type(args[i])
      if kind == "number" then args[i] = string.format("%.17g", args[i])
      elseif kind ~= "string" then return send("${REFUSE}") end
    end
    return send(unpack(args, 1, count))
  end end
  local function fuelled(ok, ...)
    if not ok and ... == "${OUT_OF_FUEL}" then error(..., 0) end
    return ok, ...
  end
  local function setresp(version) if version ~= 2 then racelab_refused("redis.setresp")() end end
  return
    over(redis, {call = exact(redis.call), pcall = exact(redis.pcall), setresp = setresp}),
    over(math, {random = racelab_refused("math.random")}),
    only("cjson", {encode = cjson.encode, decode = cjson.decode, null = cjson.null}),
    only("os", {}),
    over(coroutine, {resume = function(...) return fuelled(coroutine.resume(...)) end}),
    function(...) return fuelled(pcall(...)) end,
    function(body, handler)
      return fuelled(xpcall(body, function(e) if e == "${OUT_OF_FUEL}" then return e end return handler(e) end))
    end,
    function(value)
      local text = tostring(value)
      if type(value) ~= "string" and text:find("^%l+: 0x") then racelab_refused("tostring of a " .. type(value))() end
      return text
    end,
    racelab_refused("loadstring"), racelab_refused("load"), racelab_refused("collectgarbage"), racelab_refused("gcinfo"),
    setmetatable({}, {__index = racelab_refused("_G"), __newindex = racelab_refused("_G")})
end)()
local server = redis`.replace(/\s+/g, " ");

const MAX_NESTING = 16;

// The interpreter converts a reply without checking its own stack, so a deep one would corrupt its memory.
// A number that no 64-bit integer can hold becomes the lowest one, as it does on x86-64.
const CHECK_REPLY = `
local function checked(value, depth)
  if type(value) == "number" and not (value < 2^63) then return -2^63 end
  if type(value) ~= "table" then return value end
  if depth > ${MAX_NESTING} then redis.call("${REFUSE}", "a reply nested over ${MAX_NESTING} deep") end
  for i = 1, #value do
    local item = checked(rawget(value, i), depth + 1)
    if item == -2^63 then value[i] = item end
  end
  return value
end`;

/** Lua that returns `{1, result}` or `{0, error}`. The script keeps its line numbers. */
export function harnessed(source: string): string {
  return [
    SHADOWS,
    wideIntegersFor(source),
    `local ok, value = pcall(function(...) ${withWrappedFormatCalls(source)}\nend)`,
    `${CHECK_REPLY} return {ok and 1 or 0, checked(value, 1)}`,
  ].join(" ");
}

/** Lua that returns the SHA-1 of the script in ARGV[1], and its syntax error if it has one. */
export const COMPILE = `return {redis.sha1hex(ARGV[1]), (select(2, loadstring(ARGV[1], "@user_script")))}`;
