-- Node Kayles: take a vertex of the graph, and its neighbours go with it.
-- A position has a bit for each vertex that is left.
assert(graph and graph.order <= 64, "play it on a graph of up to 64 vertices, as in `@node-kayles.lua on path:9`")

return {
  impartial = true,
  start = (1 << graph.order) - 1,
  moves = function(left)
    local moves = {}
    for vertex = 1, graph.order do
      if left >> vertex - 1 & 1 == 1 then
        local to = left & ~(1 << vertex - 1)
        for _, other in ipairs(graph.neighbours[vertex]) do to = to & ~(1 << other - 1) end
        moves[#moves + 1] = { move = graph.labels[vertex], to = to }
      end
    end
    return moves
  end,
}
