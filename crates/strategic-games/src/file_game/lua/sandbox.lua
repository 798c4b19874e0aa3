-- What a script can see. Invariants:
--
-- * Nothing outlives a call. The script is run again for each, with globals of its own, and no table
--   that is shared between calls can be reached from them.
-- * No result depends on an address, the clock or the collector.
-- * No work escapes the count of instructions. Lua's own functions run uncounted, so each that can
--   take longer than a pass over the memory is written again here, or has its work bounded first.
--   Nothing of the script's runs where hooks are off: in a finaliser or a message handler.

local is_halted, note_line = ...

local MAX_RANGE = 1 << 24
local MAX_MATCH_STEPS = 1e9

local function copy(library)
  local own = {}
  for name, value in next, library do own[name] = value end
  return own
end

local base = {
  assert = assert, error = error, ipairs = ipairs, rawequal = rawequal, rawget = rawget,
  rawlen = rawlen, rawset = rawset, select = select, tonumber = tonumber, type = type,
  _VERSION = _VERSION, print = function() end,
}
local libraries = { math = copy(math), string = copy(string), table = copy(table), utf8 = copy(utf8) }
local text, list = libraries.string, libraries.table

local function refuse(name)
  error("`" .. name .. "` is not available: a script has no files, modules, clock or randomness", 0)
end

function libraries.math.random() refuse("math.random") end
function libraries.math.randomseed() refuse("math.randomseed") end
function text.dump() refuse("string.dump") end

-- Errors

local function unless_halted(ok, ...)
  if not ok and (is_halted() or ... == "not enough memory") then error(..., 0) end
  return ok, ...
end

function base.pcall(...) return unless_halted(pcall(...)) end

function base.xpcall(work, handler, ...)
  local function handle(ok, ...)
    if ok then return ok, ... end
    return ok, (handler(...))
  end
  return handle(base.pcall(work, ...))
end

-- Metatables. A table gets a private copy, so that these three cannot be added later either.

local ORIGINAL = {}
local UNSAFE = { __gc = true, __mode = true, __close = true }

function base.setmetatable(object, metatable)
  if type(metatable) ~= "table" then return setmetatable(object, metatable) end
  local own = { [ORIGINAL] = metatable }
  for name, value in next, metatable do
    if UNSAFE[name] then refuse(name) end
    own[name] = value
  end
  own.__metatable = nil
  return setmetatable(object, own)
end

function base.getmetatable(object)
  local own = getmetatable(object)
  return own and rawget(own, ORIGINAL)
end

-- The order of keys: booleans, numbers and strings, each ascending.

local RANKS = { boolean = 1, number = 2, string = 3 }

local function precedes(a, b)
  local kind = type(a)
  if kind ~= type(b) then return RANKS[kind] < RANKS[type(b)] end
  if kind == "boolean" then return b and not a end
  return a < b
end

local function sort(items, less, first, last, spare)
  if first >= last then return end
  local middle = (first + last) // 2
  sort(items, less, first, middle, spare)
  sort(items, less, middle + 1, last, spare)
  if not less(items[middle + 1], items[middle]) then return end
  for i = first, middle do spare[i] = items[i] end
  local left, right = first, middle + 1
  for i = first, last do
    if left > middle then return end
    if right <= last and less(items[right], spare[left]) then
      items[i], right = items[right], right + 1
    else
      items[i], left = spare[left], left + 1
    end
  end
end

local function ordered(key)
  if not RANKS[type(key)] then error("a key that is a " .. type(key) .. " has no place in the order of `pairs`", 0) end
  return key
end

function base.next(object, previous)
  local least
  for key in next, object do
    if (previous == nil or precedes(previous, ordered(key))) and (least == nil or precedes(ordered(key), least)) then
      least = ordered(key)
    end
  end
  return least, rawget(object, least)
end

function base.pairs(object)
  local own = type(object) == "table" and getmetatable(object)
  if own and own.__pairs then return own.__pairs(object) end
  local keys, index = {}, 0
  for key in next, object do keys[#keys + 1] = ordered(key) end
  sort(keys, precedes, 1, #keys, {})
  return function()
    while index < #keys do
      index = index + 1
      local value = rawget(object, keys[index])
      if value ~= nil then return keys[index], value end
    end
  end, object, nil
end

-- Text without addresses

function base.tostring(value)
  local kind, own = type(value), getmetatable(value)
  if kind == "nil" or RANKS[kind] or kind == "table" and own and own.__tostring then return tostring(value) end
  return kind
end

function text.format(format, ...)
  for conversion in string.gmatch(format, "%%[-+ #0-9.]*(.?)") do
    if conversion == "p" then refuse("%p") end
  end
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) ~= "number" then values[i] = base.tostring(values[i]) end
  end
  return string.format(format, table.unpack(values, 1, values.n))
end

-- Strings

function text.rep(piece, count, separator)
  return string.rep(piece, piece == "" and (separator or "") == "" and 0 or count, separator)
end

-- A match tries at most every way to cut the subject at its start and after each repetition.
local function bound_match(subject, pattern, is_plain)
  local length, size = string.len(subject), string.len(pattern)
  local steps = (length + 1.0) * size
  if not is_plain then
    local signs = string.gsub(pattern, "%%(.)", function(c) return string.find(c, "[b1-9]") and "*" or "" end)
    local _, repeats = string.gsub(signs, "[-*+]", "")
    local _, options = string.gsub(signs, "%?", "")
    steps = steps * 2.0 ^ options
    for i = 2, repeats + 1 do steps = steps * (length + i) / i end
  end
  if steps > MAX_MATCH_STEPS then error("this pattern may take too long on so long a string", 0) end
end

for _, name in ipairs({ "find", "gmatch", "gsub", "match" }) do
  text[name] = function(subject, pattern, ...)
    bound_match(subject, pattern, name == "find" and select(2, ...))
    return string[name](subject, pattern, ...)
  end
end

-- Tables. A length can be huge where the table is small.

function list.sort(items, less)
  sort(items, less or function(a, b) return a < b end, 1, #items, {})
end

function list.move(from, first, last, start, to)
  to = to or from
  local forwards = start <= first or not rawequal(from, to)
  for i = forwards and first or last, forwards and last or first, forwards and 1 or -1 do
    to[start + (i - first)] = from[i]
  end
  return to
end

function list.insert(items, ...)
  local last, count, index, value = #items, select("#", ...), ...
  if count == 1 then index, value = last + 1, index end
  if count < 1 or count > 2 then error("wrong number of arguments to 'insert'", 0) end
  if index < 1 or index > last + 1 then error("bad argument #2 to 'insert' (position out of bounds)", 0) end
  for i = last, index, -1 do items[i + 1] = items[i] end
  items[index] = value
end

function list.remove(items, index)
  local last = #items
  index = index or last
  if index ~= last and (index < 1 or index > last + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 0)
  end
  local value = items[index]
  for i = index, last - 1 do items[i] = items[i + 1] end
  items[math.max(index, last)] = nil
  return value
end

function list.concat(items, separator, first, last)
  first, last = tonumber(first) or 1, tonumber(last) or #items
  if last + 0.0 - first > MAX_RANGE then error("too many items to 'concat'", 0) end
  return table.concat(items, separator, first, last)
end

-- The globals of one call

local ABSENT = {}
local names = "io os package require load loadstring loadfile dofile debug coroutine collectgarbage"
for name in string.gmatch(names, "%a+") do ABSENT[name] = true end

local layers = {}
for name, library in next, libraries do layers[name] = { __index = library } end
local globals_layer = { __index = setmetatable(base, {
  __index = function(_, name) return ABSENT[name] and refuse(name) end,
}) }
local strings = getmetatable("")

local function globals()
  local own = setmetatable({}, globals_layer)
  for name, layer in next, layers do own[name] = setmetatable({}, layer) end
  own._G, strings.__index = own, own.string
  return own
end

-- Runs the script, and then its function `name` if one is given. Returns whether all went well, and
-- the result or the error.
local function call(script, name, position, ...)
  return xpcall(function(...)
    local game = script(...)
    if name then return game[name](position) end
    return game
  end, note_line, ...)
end

return globals, call
