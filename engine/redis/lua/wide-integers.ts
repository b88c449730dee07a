// The interpreter is compiled to 32-bit WebAssembly, where C's `long` has 32 bits. In Redis it has 64, so a
// timestamp in milliseconds fits. This Lua replaces each library function that goes through a `long`.
// Where C leaves a conversion undefined, it gives what x86-64 gives.
import { RECEIVER } from "./format-calls.ts";

/** A 64-bit integer is two numbers of 32 bits, the high half first. */
const HALVES = `
local function halves(n, unsigned)
  if unsigned and n >= 2^64 then return 0, 0 end
  if n ~= n or n < -2^63 or (n >= 2^63 and not unsigned) then return 2^31, 0 end
  n = n < 0 and math.ceil(n) or math.floor(n)
  local high = math.floor(n / 2^32)
  return high % 2^32, n - high * 2^32
end`;

const FORMAT = `
local string, ${RECEIVER} = (function(narrow)
  ${HALVES}
  local function digits(high, low, base)
    local text = ""
    while high > 0 or low > 0 do
      low = high % base * 2^32 + low
      text = narrow("%x", low % base) .. text
      high, low = math.floor(high / base), math.floor(low / base)
    end
    return text
  end
  local function integer(n, flags, width, precision, kind)
    local signed = kind == "d" or kind == "i"
    local high, low = halves(n, not signed)
    local prefix = signed and (flags:match("+") or flags:match(" ")) or ""
    if signed and high >= 2^31 then
      prefix, high, low = "-", 2^32 - high - (low > 0 and 1 or 0), -low % 2^32
    end
    local text = digits(high, low, kind == "o" and 8 or kind:lower() == "x" and 16 or 10)
    if flags:find("#") and text ~= "" and kind:lower() == "x" then prefix = "0x" end
    text = ("0"):rep((precision == "" and 1 or tonumber(precision:sub(2)) or 0) - #text) .. text
    if flags:find("#") and kind == "o" and text:sub(1, 1) ~= "0" then text = "0" .. text end
    local room = (tonumber(width) or 0) - #prefix - #text
    if flags:find("-", 1, true) then text = prefix .. text .. (" "):rep(room)
    elseif flags:find("0") and precision == "" then text = prefix .. ("0"):rep(room) .. text
    else text = (" "):rep(room) .. prefix .. text end
    return kind == "X" and text:upper() or text
  end
  local function format(template, ...)
    local args, at = {...}, 0
    if type(template) == "string" then
      template = template:gsub("%%([-+ #0]*)(%d?%d?)(%.?%d?%d?)(.?)", function(flags, width, precision, kind)
        if kind == "%" then return end
        at = at + 1
        local n = kind:find("[diouxX]") and tonumber(args[at] or "")
        if not n or (n >= 0 and n < 2^31) then return end
        args[at] = integer(n, flags, width, precision, kind)
        return "%s"
      end)
    end
    return narrow(template, unpack(args, 1, select("#", ...)))
  end
  local wide = {}
  for name, member in pairs(string) do wide[name] = member end
  wide.format = format
  return wide, function(value)
    if type(value) ~= "string" then return value end
    return {format = function(_, ...) return format(value, ...) end}
  end
end)(string.format)`;

const TO_NUMBER = `
local tonumber = (function(narrow)
  return function(...)
    local n, text, base = narrow(...), ...
    if not n or narrow(base or 10) == 10 then return n end
    local sign, digits = string.match(text, "([+-]?)(%w+)")
    if narrow(base) == 16 then digits = digits:gsub("^0[xX]", "") end
    local high, low = 0, 0
    for digit in digits:gmatch(".") do
      low = low * base + narrow(digit, 36)
      high, low = high * base + math.floor(low / 2^32), low % 2^32
      if high >= 2^32 then return 2^64 end
    end
    if sign == "-" and high + low > 0 then return (2^32 - high) * 2^32 - low end
    return high * 2^32 + low
  end
end)(tonumber)`;

/** The library still handles strings and floats. Only integers, sizes and alignment are worked out here. */
const STRUCT = `
local struct = (function(narrow)
  ${HALVES}
  local SIZES = {b = 1, B = 1, h = 2, H = 2, l = 8, L = 8, T = 8, i = 4, I = 4, x = 1, c = 1, f = 4, d = 8, s = 0}
  local function fields(format)
    local options, endian, align = string.gmatch(format, "(.)(%d*)"), "<", 1
    return function()
      for option, count in options do
        local size = option:find("[iIc!]") and tonumber(count) or SIZES[option]
        if count ~= "" and not option:find("[iIc!]") then narrow.size(count) end
        if option == "<" or option == ">" then endian = option
        elseif option == "!" then narrow.size(option .. count) align = size or 8
        elseif not SIZES[option] then narrow.size(option)
        else
          if option:find("[iI]") then narrow.size(option .. count) end
          return option, size, endian, (size == 0 or option == "c") and 1 or math.min(size, align)
        end
      end
    end
  end
  local function padding(offset, align) return bit.band(align - bit.band(offset, align - 1), align - 1) end
  local function isInteger(option) return option:find("[bBhHlLTiI]") end
  local function spelled(option, size, endian) return endian .. option .. (option == "c" and size or "") end
  local function pack(format, ...)
    local args, at, text = {...}, 0, ""
    for option, size, endian, align in fields(format) do
      if option ~= "x" then at = at + 1 end
      local bytes
      if isInteger(option) then
        local n = tonumber(args[at] or "") or narrow.pack("i", args[at])
        local high, low = halves(n, n >= 0)
        bytes = (narrow.pack("<I4I4", low, high) .. ("\\0"):rep(size)):sub(1, size)
        if endian == ">" then bytes = bytes:reverse() end
      else bytes = narrow.pack(spelled(option, size, endian), args[at]) end
      text = text .. ("\\0"):rep(padding(#text, align)) .. bytes
    end
    return text
  end
  local function read(format, data, position)
    local values, offset = {}, select(-1, narrow.unpack("", data, position or 1)) - 1
    for option, size, endian, align in fields(format) do
      offset = offset + padding(offset, align)
      if option == "c" and size == 0 then
        size = tonumber(table.remove(values) or "") or narrow.unpack("c0", data)
      end
      if option == "c" and size == 0 then values[#values + 1] = ""
      elseif isInteger(option) then
        local bytes = narrow.unpack("c" .. size, data, offset + 1)
        if endian == ">" then bytes = bytes:reverse() end
        local signed = option == option:lower() and bytes:byte(math.min(size, 8)) >= 128
        local low, high = narrow.unpack("<I4I4", bytes .. (signed and "\\255" or "\\0"):rep(8))
        values[#values + 1] = (signed and high - 2^32 or high) * 2^32 + low
      else
        local value = narrow.unpack(spelled(option, size, endian), data, offset + 1)
        if option == "s" then size = #value + 1 end
        if option ~= "x" then values[#values + 1] = value end
      end
      offset = offset + size
    end
    values[#values + 1] = offset + 1
    return unpack(values)
  end
  local function sizeOf(format)
    local total = 0
    for option, size, _, align in fields(format) do
      if size == 0 and not isInteger(option) then narrow.size(spelled(option, size, "")) end
      total = total + padding(total, align) + size
    end
    return total
  end
  return {pack = pack, unpack = read, size = sizeOf}
end)(struct)`;

/**
 * cjson takes a table for an array if it finds a largest index. An index past 32 bits spoils that search, so a
 * table whose last key is one becomes an object. Where a smaller index follows, Redis silently drops data.
 */
const CJSON = `
local cjson = (function(narrow)
  local function isIndex(key) return type(key) == "number" and key >= 1 and key % 1 == 0 end
  local function hasWideIndex(value, depth)
    if type(value) ~= "table" or depth > 100 then return false end
    for key, item in pairs(value) do
      if isIndex(key) and key >= 2^31 or hasWideIndex(item, depth + 1) then return true end
    end
  end
  local function encode(...)
    local value = ...
    if select("#", ...) ~= 1 or not hasWideIndex(value, 0) then return narrow.encode(...) end
    local members, onlyIndexes, wide, last = {}, true, false, 0
    for key, item in pairs(value) do
      local name = narrow.encode({[key] = 0, [""] = 0}):gsub(',?"":0,?', ""):sub(2, -3)
      members[#members + 1] = (key == "" and '"":' or name) .. encode(item)
      onlyIndexes, last = onlyIndexes and isIndex(key), key
      wide = wide or isIndex(key) and key >= 2^31
    end
    if not onlyIndexes or last >= 2^31 then return "{" .. table.concat(members, ",") .. "}" end
    if wide or #members ~= table.maxn(value) then racelab_refused("cjson.encode of a sparse array with such large indexes")() end
    for index = 1, #members do members[index] = encode(value[index]) end
    return "[" .. table.concat(members, ",") .. "]"
  end
  return setmetatable({encode = encode}, {__index = narrow})
end)(cjson)`;

const CMSGPACK = `
local cmsgpack = (function(narrow)
  local function check(value, depth)
    if type(value) == "number" and (value >= 2^63 or value < -2^63) and math.abs(value) ~= math.huge then
      racelab_refused("cmsgpack.pack of a number beyond 64 bits")()
    elseif type(value) == "table" and depth <= 16 then
      for key, item in pairs(value) do check(key, depth + 1) check(item, depth + 1) end
    end
  end
  return setmetatable({pack = function(...) check({...}, 0) return narrow.pack(...) end}, {__index = narrow})
end)(cmsgpack)`;

const REPLACEMENTS = (
  [
    [/format/, FORMAT],
    [/struct/, STRUCT],
    [/tonumber/, TO_NUMBER],
    [/encode/, CJSON],
    [/cmsgpack/, CMSGPACK],
  ] as const
).map(([mention, lua]) => ({ mention, lua: lua.replace(/\n\s*/g, " ") }));

/** One line of Lua with the replacements that the script could use. It expects the harness's `racelab_refused`. */
export function wideIntegersFor(source: string): string {
  return REPLACEMENTS.flatMap(({ mention, lua }) => (mention.test(source) ? lua : [])).join(" ");
}
