-- Kayles: knock down one skittle, or two that stand side by side. A position is its rows' lengths.
return {
  start = { ... or 13 },
  moves = function(rows)
    local moves = {}
    for i, length in ipairs(rows) do
      for count = 1, 2 do
        for left = 0, (length - count) // 2 do
          local to = { table.unpack(rows) }
          to[i], to[#to + 1] = left, length - count - left
          moves[#moves + 1] = { move = ("row %d: %d after %d"):format(i, count, left), to = to }
        end
      end
    end
    return moves
  end,
  parts = function(rows)
    local parts = {}
    for _, length in ipairs(rows) do
      if length > 0 then parts[#parts + 1] = { length } end
    end
    return parts
  end,
}
