-- Take a square number of coins. Whoever cannot move loses.
return {
  start = ... or 9,
  impartial = true,
  moves = function(coins)
    local moves = {}
    for side = 1, math.floor(math.sqrt(coins)) do
      moves[side] = { move = "take " .. side * side, to = coins - side * side }
    end
    return moves
  end,
}
