-- Kalah: sow the seeds of one of your pits. A seed in your store is a point.
-- It takes the pits on each side and the seeds in each. The stores are not part of a position.
local pits, seeds = ...
pits, seeds = pits or 4, seeds or 3

local function sum(row)
  local total = 0
  for _, count in ipairs(row) do total = total + count end
  return total
end

local function sow(p, pit)
  local own, other, points = { table.unpack(p.own) }, { table.unpack(p.other) }, 0
  local at, store = pit, pits + 1
  own[pit] = 0
  for _ = 1, p.own[pit] do
    at = at % (2 * pits + 1) + 1
    if at < store then
      own[at] = own[at] + 1
    elseif at > store then
      other[at - store] = other[at - store] + 1
    else
      points = points + 1
    end
  end
  -- A last seed in your store gives you another move.
  if at == store then
    return { move = pit, to = { own = own, other = other }, points = points, again = true }
  end
  -- A last seed in an empty pit of yours goes to your store, with any that lie opposite.
  if at < store and own[at] == 1 then
    points, own[at], other[store - at] = points + 1 + other[store - at], 0, 0
  end
  return { move = pit, to = { own = other, other = own }, points = points }
end

local row = {}
for pit = 1, pits do row[pit] = seeds end

return {
  format = 2,
  start = { own = row, other = row },
  moves = function(p)
    local moves = {}
    for pit = 1, sum(p.other) > 0 and pits or 0 do
      if p.own[pit] > 0 then moves[#moves + 1] = sow(p, pit) end
    end
    return moves
  end,
  -- Once either side is empty, each player takes the seeds on their own side.
  score = function(p) return sum(p.own) - sum(p.other) end,
}
