-- Wythoff's game: take any number from one heap, or the same number from both.
local first, second = ...
return {
  start = { first or 3, second or 5 },
  impartial = true,
  moves = function(heaps)
    local a, b, moves = heaps[1], heaps[2], {}
    local function leave(x, y)
      moves[#moves + 1] = { move = x .. "," .. y, to = { x, y } }
    end
    for n = 1, a do leave(a - n, b) end
    for n = 1, b do leave(a, b - n) end
    for n = 1, math.min(a, b) do leave(a - n, b - n) end
    return moves
  end,
  canonical = function(heaps)
    return { math.min(heaps[1], heaps[2]), math.max(heaps[1], heaps[2]) }
  end,
}
