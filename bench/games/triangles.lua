-- From a heap of 20,000, take 1, 3, 6, 10 or any other triangular number.
return {
  impartial = true,
  start = 20000,
  moves = function(heap)
    local moves, side = {}, 1
    while side * (side + 1) // 2 <= heap do
      moves[side] = { move = side, to = heap - side * (side + 1) // 2 }
      side = side + 1
    end
    return moves
  end,
}
