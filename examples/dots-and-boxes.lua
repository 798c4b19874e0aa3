-- Dots and Boxes: draw a line. Each box that it closes is a point, and the same player moves again.
-- It takes the rows and the columns of boxes. A position has a bit for each line that is drawn.
local rows, columns = ...
rows, columns = rows or 2, columns or 2
assert(2 * rows * columns + rows + columns < 64, "the board has over 63 lines")

-- On a grid of half steps, a dot has two even coordinates, a box two odd ones, and a line one of each.
local height, width = 2 * rows, 2 * columns
local function bit(y, x) return 1 << (y * (width + 1) + x) // 2 end
local function dot(y, x) return string.char(97 + x // 2) .. y // 2 + 1 end

local lines, all = {}, 0
for y = 0, height do
  for x = 1 - y % 2, width, 2 do
    local line = { bit = bit(y, x), name = dot(y, x) .. "-" .. dot(y + 1, x + 1), boxes = {} }
    for step = -1, 1, 2 do
      local v, u = y + step * (x % 2), x + step * (y % 2)
      if v > 0 and v < height and u > 0 and u < width then
        table.insert(line.boxes, bit(v - 1, u) | bit(v + 1, u) | bit(v, u - 1) | bit(v, u + 1))
      end
    end
    -- Where the line goes when the board is turned over, and if it is square, turned round.
    line.images = { bit(height - y, x), bit(y, width - x), bit(height - y, width - x) }
    if rows == columns then
      table.move({ bit(x, y), bit(width - x, y), bit(x, height - y), bit(width - x, height - y) }, 1, 4, 4, line.images)
    end
    table.insert(lines, line)
    all = all | line.bit
  end
end

return {
  format = 2,
  start = 0,
  moves = function(drawn)
    local moves = {}
    for _, line in ipairs(lines) do
      if drawn & line.bit == 0 then
        local to, closed = drawn | line.bit, 0
        for _, box in ipairs(line.boxes) do
          if to & box == box then closed = closed + 1 end
        end
        moves[#moves + 1] = { move = line.name, to = to, points = closed, again = closed > 0 and to ~= all }
      end
    end
    return moves
  end,
  score = function() return 0 end,
  canonical = function(drawn)
    local images = { 0, 0, 0, 0, 0, 0, 0 }
    for _, line in ipairs(lines) do
      if drawn & line.bit ~= 0 then
        for i = 1, #line.images do images[i] = images[i] | line.images[i] end
      end
    end
    return math.min(drawn, table.unpack(images, 1, #lines[1].images))
  end,
  show = function(drawn)
    local names = {}
    for _, line in ipairs(lines) do
      if drawn & line.bit ~= 0 then table.insert(names, line.name) end
    end
    return "{" .. table.concat(names, " ") .. "}"
  end,
}
