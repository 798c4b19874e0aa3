-- What a script can see. Invariants:
--
-- * Nothing outlives a call. The script is run again for each, with globals of its own, and no table
--   that is shared between calls can be reached from them. The quick way restores the memory instead.
-- * No result depends on an address, the clock or the collector.
-- * No work escapes the count of instructions. Lua's own functions run uncounted, so each that can
--   take longer than a pass over the memory is written again here, or has its work bounded first.
--   Nothing of the script's runs where hooks are off: in a finaliser or a message handler.

local is_halted, note_line, border, write, hasten = ...

-- Only the quick way gives `hasten`. It makes a native function that does the same as `slow` in the
-- usual case, with the help of one of Lua's own, and calls `slow` in any other.
hasten = hasten or function(_, slow) return slow end

local MAX_RANGE = 1 << 24
local MAX_MATCH_STEPS = 1e9

local function copy(library)
  local own = {}
  for name, value in next, library do own[name] = value end
  return own
end

local base = {
  assert = assert, error = error, ipairs = ipairs, rawequal = rawequal,
  select = select, tonumber = tonumber, type = type,
  _VERSION = _VERSION,
}
local libraries = { math = copy(math), string = copy(string), table = copy(table), utf8 = copy(utf8) }
local text, list = libraries.string, libraries.table

-- The top level prints only the first time that it is run.
local is_muted

function base.print(...)
  if write and not is_muted then write(...) end
end

local function refuse(name)
  error("`" .. name .. "` is not available: a script has no files, modules, clock or randomness", 0)
end

function libraries.math.random() refuse("math.random") end
function libraries.math.randomseed() refuse("math.randomseed") end
function text.dump() refuse("string.dump") end

-- A blind stands for the states that a puzzle's player thinks possible, and has only their number. Any other use that
-- could tell it from their array is noted, and raises an error. `seen` is 0 after no use, 1 after `#`, and otherwise 2.

local blind, blind_length, seen

local function touch(object)
  if blind and rawequal(object, blind) then
    seen = 2
    error("the states are not at hand", 0)
  end
end

local blind_layer = { __index = touch, __newindex = touch, __len = function()
  seen = math.max(seen, 1)
  return blind_length
end }

function base.rawset(...)
  touch((...))
  return rawset(...)
end

-- Lengths, which depend on a table's keys alone

function base.rawlen(items)
  touch(items)
  if type(items) ~= "table" then return rawlen(items) end
  return border(items)
end

local function length_of(items)
  local own = getmetatable(items)
  if type(items) ~= "table" or own and own.__len then return #items end
  return border(items)
end

-- In a script, `#t` has been rewritten to `_LENGTH ^ t`.
local length_operator = { __pow = hasten("length", function(_, items) return length_of(items) end) }

-- Errors

local function unless_halted(ok, ...)
  if not ok and (is_halted() or ... == "not enough memory") then error(..., 0) end
  -- A call with a blind is the deeper one, so an error that it catches may be one of depth alone.
  if not ok and blind then seen = 2 end
  -- A script's answers must not depend on the lines of this file.
  if not ok and type(...) == "string" then return ok, (string.gsub(..., "^sandbox:%d+: ", "")) end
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
local UNSAFE = { "__gc", "__mode", "__close" }

function base.setmetatable(object, metatable)
  touch(object)
  if type(metatable) ~= "table" then return setmetatable(object, metatable) end
  local own = copy(metatable)
  for _, name in ipairs(UNSAFE) do
    if own[name] ~= nil then refuse(name) end
  end
  own[ORIGINAL], own.__metatable = metatable, nil
  -- A class often gets its `__index` only after its first instance.
  own.__index = own.__index or function(self, key)
    local index = rawget(metatable, "__index")
    if type(index) == "function" then return index(self, key) end
    if index ~= nil then return index[key] end
  end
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
  if not RANKS[type(key)] then error("a table or a function as a key has no place in the order of `pairs`", 0) end
  return key
end

-- The globals and the libraries of a call start empty, and inherit. They are filled to be listed.
local inherited = {}

local function filled(object)
  touch(object)
  local library = inherited[getmetatable(object) or false]
  if not library then return object end
  for name, value in next, library do
    if rawget(object, name) == nil then rawset(object, name, value) end
  end
  return object
end

function base.rawget(object, key) return rawget(filled(object), key) end

function base.next(object, previous)
  local least
  for key in next, filled(object) do
    if (previous == nil or precedes(previous, ordered(key))) and (least == nil or precedes(ordered(key), least)) then
      least = ordered(key)
    end
  end
  return least, rawget(object, least)
end

local keys_of = hasten("keys", function(object)
  local keys = {}
  for key in next, filled(object) do keys[#keys + 1] = ordered(key) end
  sort(keys, precedes, 1, #keys, {})
  return keys
end)

function base.pairs(object)
  local own = type(object) == "table" and getmetatable(object)
  if own and own.__pairs then return own.__pairs(object) end
  local keys, index = keys_of(object), 0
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
    if values[i] ~= nil and not RANKS[type(values[i])] then values[i] = base.tostring(values[i]) end
  end
  return string.format(format, table.unpack(values, 1, values.n))
end

-- Strings

function text.rep(piece, count, separator)
  return string.rep(piece, piece == "" and (separator or "") == "" and 0 or count, separator)
end

-- The pattern with `.` for each set such as `[a-z]`, whose signs are no repetitions.
local function without_sets(pattern)
  local pieces, done = {}, 0
  local at = string.find(pattern, "[%%[]")
  while at do
    local last = at + (string.sub(pattern, at, at + 1) == "%b" and 3 or 1)
    if string.sub(pattern, at, at) == "[" then
      last = string.sub(pattern, last, last) == "^" and last + 1 or last
      repeat
        last = last + (string.sub(pattern, last, last) == "%" and 2 or 1)
      until last > #pattern or string.sub(pattern, last, last) == "]"
      pieces[#pieces + 1], done = string.sub(pattern, done + 1, at - 1) .. ".", last
    end
    at = string.find(pattern, "[%%[]", last + 1)
  end
  return table.concat(pieces) .. string.sub(pattern, done + 1)
end

-- Whether no character is both in a class such as `%d`, and in `stop`: another class, or a character.
local function are_apart(class, stop)
  if #stop == 1 then return not string.find(stop, class) end
  return not string.find(string.gsub("aAgG0 \t,\1\200", "[^" .. class .. "]", ""), stop)
end

-- The repetitions that can end in more than one way. One of a class cannot, if it ends the pattern, or
-- if a character that is outside the class must come next.
local function count_repeats(pattern)
  local plain = string.gsub(without_sets(pattern), "%%%%", "\0")
  local signs = string.gsub(plain, "(%%[adlpsuwxADLPSUWX])[*+][()]*()", function(class, at)
    local stop = string.match(plain, "^%%[adlpsuwx]", at) or string.match(plain, "^[ ,;:/=|_%w]", at)
    return (at > #plain or stop and are_apart(class, stop) and not string.find(plain, "^[-*?]", at + #stop)) and ""
  end)
  local has_certain = signs ~= plain
  signs = string.gsub(signs, "%%(.)", function(c) return string.find(c, "[b1-9]") and "*" or "" end)
  return select(2, string.gsub(signs, "[-*+]", "")), select(2, string.gsub(signs, "%?", "")), has_certain
end

local function unless_late(...)
  if is_halted() then error("halted", 0) end
  return ...
end

-- A match tries at most every way to cut the subject, at its start and after each such repetition.
for _, name in ipairs({ "find", "gmatch", "gsub", "match" }) do
  text[name] = function(subject, pattern, ...)
    local length, steps = string.len(subject), string.len(pattern) + 1.0
    local signs = select(2, string.gsub(pattern, "[-*+?%%]", ""))
    if name ~= "gsub" and steps * (length + 2) ^ (signs + 1) < MAX_MATCH_STEPS / 1000 then
      return string[name](subject, pattern, ...)
    end
    local is_plain = name == "find" and select(2, ...)
    local repeats, options, has_certain = 0, 0, false
    if not is_plain then repeats, options, has_certain = count_repeats(pattern) end
    local is_anchored = not is_plain and name ~= "gmatch" and string.sub(pattern, 1, 1) == "^"
    for i = 1, repeats + (is_anchored and 0 or 1) do steps = steps * (length + i) / i end
    -- Within each such way, a certain repetition may still pass over the subject.
    steps = steps * 2.0 ^ options * (has_certain and 1 + length / 8 or 1)
    if name == "gsub" and type((...)) == "string" then steps = steps + (length + 1.0) * #(...) end
    if steps > MAX_MATCH_STEPS then error("this pattern may take too long on so long a string", 0) end
    if steps < MAX_MATCH_STEPS / 1000 then return string[name](subject, pattern, ...) end
    if name ~= "gmatch" then return unless_late(string[name](subject, pattern, ...)) end
    local matches = string.gmatch(subject, pattern, ...)
    return function() return unless_late(matches()) end
  end
end

-- Tables. A length can be huge where the table is small.

function list.sort(items, less)
  sort(items, less or function(a, b) return a < b end, 1, length_of(items), {})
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
  local last, count, index, value = length_of(items), select("#", ...), ...
  if count == 1 then index, value = last + 1, index end
  if count < 1 or count > 2 then error("wrong number of arguments to 'insert'", 0) end
  if index < 1 or index > last + 1 then error("bad argument #2 to 'insert' (position out of bounds)", 0) end
  for i = last, index, -1 do items[i + 1] = items[i] end
  items[index] = value
end

function list.remove(items, index)
  local last = length_of(items)
  index = index or last
  if index ~= last and (index < 1 or index > last + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 0)
  end
  local value = items[index]
  for i = index, last - 1 do items[i] = items[i + 1] end
  items[math.max(index, last)] = nil
  return value
end

-- A range of items, as a table in which each look is one step.
local function range(items, first, last)
  first, last = tonumber(first) or 1, tonumber(last) or length_of(items)
  if last + 0.0 - first > MAX_RANGE then error("too many items", 0) end
  return getmetatable(items) and list.move(items, first, last, first, {}) or items, first, last
end

function list.concat(items, separator, first, last)
  items, first, last = range(items, first, last)
  return table.concat(items, separator, first, last)
end

function list.unpack(...) return table.unpack(range(...)) end

for _, name in ipairs({ "concat", "insert", "remove", "sort", "unpack" }) do
  list[name] = hasten(name, list[name], table[name])
end
text.format = hasten("format", text.format, string.format)

-- The globals of one call

local ABSENT = {}
local names = "io os package require load loadstring loadfile dofile debug coroutine collectgarbage"
for name in string.gmatch(names, "%a+") do ABSENT[name] = true end

local layers = {}
for name, library in next, libraries do layers[name] = { __index = library } end
local globals_layer = { __index = setmetatable(base, {
  __index = function(_, name) return ABSENT[name] and refuse(name) end,
}) }
for name, layer in next, layers do inherited[layer] = libraries[name] end
inherited[globals_layer] = base
local strings, given_graph = getmetatable(""), nil

local function globals()
  local own = setmetatable({}, globals_layer)
  for name, layer in next, layers do own[name] = setmetatable({}, layer) end
  own._G, own.graph, strings.__index = own, given_graph, own.string
  return own, setmetatable({}, length_operator)
end

-- Runs the script's top level.
local function start(script, is_again, graph, ...)
  is_muted, given_graph = is_again, graph
  local game = script(...)
  is_muted = false
  return game
end

-- What `work` makes of a blind, after how much it has seen of that. An error is left to a call with the states.
local function blindly(work, length)
  blind, blind_length, seen = setmetatable({}, blind_layer), length, 0
  local ok, answer = base.pcall(work, blind)
  -- No value has such a key, so an answer that holds the blind cannot be read.
  rawset(blind, touch, true)
  blind = nil
  return { ok and seen or 2, answer }
end

-- Runs the script, and then its function `name` if one is given. Returns whether all went well, and
-- the result or the error.
local function call(script, name, position, ...)
  return xpcall(function(...)
    local game = start(script, name ~= nil, ...)
    if name == "step" then return game.step(position[1], position[2]) end
    local is_blind = (name == "actions" or name == "done") and type(position) == "number"
    if is_blind then return blindly(game[name], position) end
    if name then return game[name](position) end
    if type(game) ~= "table" then return game end
    -- Its fields may be inherited.
    local fields = copy(game)
    for field in string.gmatch("start moves impartial score parts canonical show", "%a+") do
      fields[field] = game[field]
    end
    if fields.moves == nil then fields.left, fields.right = game.left, game.right end
    if fields.moves == nil and fields.left == nil then
      for field in string.gmatch("states actions step done distinct capacity", "%a+") do fields[field] = game[field] end
    end
    -- A script of format 1 may refuse to be asked for a field that it does not have.
    if not pcall(function() fields.format = game.format end) and is_halted() then error("halted", 0) end
    return fields
  end, note_line, ...)
end

return globals, call, start
