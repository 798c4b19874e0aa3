-- One coin is false. Find it with a balance, and whether it is heavy or light.
local coins = ... or 12

return {
  -- A state is the false coin's number, which is negative if the coin is light.
  states = function()
    local states = {}
    for coin = 1, coins do states[coin], states[coins + coin] = coin, -coin end
    return states
  end,

  -- An action has L, R or a dot for each coin, and as many on each pan.
  actions = function()
    local actions = {}
    local function place(pans, left, right)
      if #pans < coins then
        place(pans .. ".", left, right)
        place(pans .. "L", left + 1, right)
        if left > 0 then place(pans .. "R", left, right + 1) end
      elseif left == right and left > 0 then
        actions[#actions + 1] = pans
      end
    end
    place("", 0, 0)
    return actions
  end,

  step = function(coin, pans)
    local pan = pans:sub(math.abs(coin), math.abs(coin))
    if pan == "." then return "neither" end
    return (pan == "L") == (coin > 0) and "left" or "right"
  end,

  done = function(known) return #known == 1 end,
}
