-- A fox hides in a row of holes, and moves to the next hole each night. Look in one hole a day.
local holes = ... or 5

local function all()
  local list = {}
  for hole = 1, holes do list[hole] = hole end
  return list
end

return {
  states = all,
  actions = all,
  step = function(fox, hole)
    if fox == hole then return "won" end
    local results = {}
    if fox > 1 then results[#results + 1] = { see = "empty", to = fox - 1 } end
    if fox < holes then results[#results + 1] = { see = "empty", to = fox + 1 } end
    return results
  end,
}
