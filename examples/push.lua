-- Push: a player pushes one of their own counters a cell to the left, with all that are next to it in that
-- direction. A counter that leaves the strip is gone. The argument is the strip, as in "_LR_L".
local strip = ... or "_LR"

local function pushes(own)
  return function(p)
    local moves = {}
    for i = 1, #p do
      if p:sub(i, i) == own then
        -- The nearest gap on the left closes. Without one, the first counter falls off.
        local gap = p:sub(1, i):find("_[LR]*$") or 1
        moves[#moves + 1] = { move = i, to = p:sub(1, gap - 1) .. p:sub(gap + 1, i) .. "_" .. p:sub(i + 1) }
      end
    end
    return moves
  end
end

return { start = strip, left = pushes("L"), right = pushes("R") }
