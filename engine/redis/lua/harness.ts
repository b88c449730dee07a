/** What the interpreter raises when a script has used up its instructions. */
export const OUT_OF_FUEL = "Script killed by fuel limit";
/** The first word of the call by which the harness reports something that it cannot run faithfully. */
export const REFUSE = "racelab:refuse";

// Shadows what the interpreter does differently from Redis: it prints numeric arguments with 14 digits
// rather than 17, lets a script catch the end of its fuel, and keeps state from one script to the next.
const SHADOWS = `
local redis, math, cjson, coroutine, pcall, xpcall, tostring, loadstring, load, collectgarbage, gcinfo, _G = (function()
  local function refused(what) return function() redis.call("${REFUSE}", what) end end
  local function over(base, own) return setmetatable(own, {__index = base}) end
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
  return
    over(redis, {call = exact(redis.call), pcall = exact(redis.pcall), setresp = refused("redis.setresp")}),
    over(math, {random = refused("math.random")}),
    setmetatable({encode = cjson.encode, decode = cjson.decode, null = cjson.null},
      {__index = function(_, name) return refused("cjson." .. name) end}),
    over(coroutine, {resume = function(...) return fuelled(coroutine.resume(...)) end}),
    function(...) return fuelled(pcall(...)) end,
    function(body, handler)
      return fuelled(xpcall(body, function(e) if e == "${OUT_OF_FUEL}" then return e end return handler(e) end))
    end,
    function(value)
      local text = tostring(value)
      if type(value) ~= "string" and text:find("^%l+: 0x") then refused("tostring of a " .. type(value))() end
      return text
    end,
    refused("loadstring"), refused("load"), refused("collectgarbage"), refused("gcinfo"),
    setmetatable({}, {__index = refused("_G"), __newindex = refused("_G")})
end)()`.replace(/\s+/g, " ");

const MAX_NESTING = 16;

// The interpreter converts a reply without checking its own stack, so a deep one would corrupt its memory.
const CHECK_NESTING = `
local function check(value, depth)
  if type(value) ~= "table" then return end
  if depth > ${MAX_NESTING} then redis.call("${REFUSE}", "a reply nested over ${MAX_NESTING} deep") end
  for i = 1, #value do check(rawget(value, i), depth + 1) end
end
check(value, 1)`;

/** Lua that returns `{1, result}` or `{0, error}`. The script keeps its line numbers. */
export function harnessed(source: string): string {
  return `${SHADOWS} local ok, value = pcall(function(...) ${source}\nend) ${CHECK_NESTING} return {ok and 1 or 0, value}`;
}

/** Lua that returns the SHA-1 of the script in ARGV[1], and its syntax error if it has one. */
export const COMPILE = `return {redis.sha1hex(ARGV[1]), (select(2, loadstring(ARGV[1], "@user_script")))}`;
