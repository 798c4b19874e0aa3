-- Take the coin at either end of a row. It takes the coins' values.
local coins = { ... }
return {
  format = 2,
  start = { first = 1, last = #coins },
  moves = function(p)
    if p.first > p.last then return {} end
    return {
      { move = "left", to = { first = p.first + 1, last = p.last }, points = coins[p.first] },
      { move = "right", to = { first = p.first, last = p.last - 1 }, points = coins[p.last] },
    }
  end,
  score = function() return 0 end,
}
