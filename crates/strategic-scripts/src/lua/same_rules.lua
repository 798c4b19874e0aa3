-- Compares what two runs of a script's top level leave for its functions to see.
--
-- A call reaches only its position, its function's upvalues and the methods of strings. If those match in
-- two runs, object for object, then each function gives the same answers after either run.

local FIELDS = { "moves", "left", "right", "score", "parts", "canonical", "show", "impartial", "format" }

local latest

-- The script, which now also notes what it leaves.
local function watched(script)
  return function(...)
    local game = script(...)
    latest = { strings = debug.getmetatable("").__index }
    if type(game) == "table" then
      for _, field in ipairs(FIELDS) do latest[field] = rawget(game, field) end
      -- A metamethod is given the whole table, and so sees the start.
      latest.whole = debug.getmetatable(game) and game
    end
    return game
  end
end

local function are_alike(first, second)
  local partners, waiting = {}, {}

  -- Whether two objects can stand for each other. They are compared later, once.
  local function pair(a, b)
    if partners[a] ~= nil or partners[b] ~= nil then return rawequal(partners[a], b) end
    partners[a], partners[b], waiting[#waiting + 1] = b, a, a
    return true
  end

  local function match(a, b)
    local kind = type(a)
    if kind ~= type(b) or kind == "number" and (math.type(a) ~= math.type(b) or 1 / a ~= 1 / b) then return false end
    -- An object that is in both runs is the sandbox's own, and never changes.
    return rawequal(a, b) or (kind == "table" or kind == "function") and pair(a, b)
  end

  local function tables_match(a, b)
    for key, value in next, a do
      if not match(value, rawget(b, key)) then return false end
    end
    for key in next, b do
      if rawget(a, key) == nil then return false end
    end
    return match(debug.getmetatable(a), debug.getmetatable(b))
  end

  local function functions_match(a, b)
    local is_lua, code = pcall(string.dump, a)
    if not is_lua or code ~= select(2, pcall(string.dump, b)) then return false end
    for i = 1, math.huge do
      local name, value = debug.getupvalue(a, i)
      if not name then return true end
      -- Two functions may share a variable, and not just a value.
      local own, other = debug.upvalueid(a, i), debug.upvalueid(b, i)
      if own ~= other and not pair(own, other) or not match(value, select(2, debug.getupvalue(b, i))) then
        return false
      end
    end
  end

  pair(first, second)
  while #waiting > 0 do
    local a = table.remove(waiting)
    if type(a) == "table" and not tables_match(a, partners[a]) then return false end
    if type(a) == "function" and not functions_match(a, partners[a]) then return false end
  end
  return true
end

return watched, function() return latest end, are_alike
