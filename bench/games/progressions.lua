-- The players claim numbers from 1 to `size`. Maker wins with `terms` of them in arithmetic progression.
local size, terms = ...

local progressions = {}
for step = 1, size do
  for first = 0, size - 1 - (terms - 1) * step do
    local set = 0
    for term = 0, terms - 1 do set = set | 1 << (first + term * step) end
    progressions[#progressions + 1] = set
  end
end

local function has_won(maker)
  for _, set in ipairs(progressions) do
    if maker & set == set then return true end
  end
  return false
end

return {
  -- Maker's numbers, Breaker's, and whether Maker is to move.
  start = { 0, 0, true },
  moves = function(p)
    local moves = {}
    if has_won(p[1]) then return moves end
    for i = 0, size - 1 do
      if (p[1] | p[2]) >> i & 1 == 0 then
        local to = p[3] and { p[1] | 1 << i, p[2], false } or { p[1], p[2] | 1 << i, true }
        moves[#moves + 1] = { move = i + 1, to = to }
      end
    end
    return moves
  end,
  score = function(p) return has_won(p[1]) == p[3] and 1 or -1 end,
}
