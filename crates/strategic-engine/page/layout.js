// Places a graph's vertices so that their distances are near those along its edges: classical scaling
// for a start, and then stress majorisation. The same graph always gets the same places.
/* exported layOut */

/** @typedef {[number, number]} Point */

/**
 * @param {Graph} graph
 * @returns {number[][]} Vertices that no path joins are as far apart as the farthest that one does.
 */
function distances({ labels, edges }) {
  /** @type {number[][]} */
  const neighbours = labels.map(() => []);
  for (const [a, b] of edges) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  let farthest = 2;
  const rows = labels.map((_, source) => {
    const row = labels.map((_, vertex) => (vertex === source ? 0 : Infinity));
    const queue = [source];
    for (let i = 0; i < queue.length && queue.length < row.length; i++) {
      for (const next of neighbours[queue[i]].filter((vertex) => row[vertex] === Infinity)) {
        row[next] = row[queue[i]] + 1;
        farthest = Math.max(farthest, row[next]);
        queue.push(next);
      }
    }
    return row;
  });
  return rows.map((row) => row.map((distance) => Math.min(distance, farthest)));
}

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/**
 * The two main axes, by power iteration.
 * @param {number[][]} apart
 * @param {number} rounds
 * @returns {number[][]}
 */
function mainAxes(apart, rounds) {
  const squares = apart.map((row) => row.map((distance) => -distance * distance / 2));
  const axes = [apart.map(() => apart.length ** -0.5)];
  const scaled = [];
  for (const phase of [1, 2]) {
    let [axis, length] = [apart.map((_, i) => Math.sin(phase * 12.9898 * (i + 1) ** 1.5)), 1];
    for (let round = 0; round < rounds; round++) {
      const last = axis;
      axis = round ? squares.map((row, i) => dot(row, last) + length * last[i] / 2) : last;
      for (const other of axes) {
        const along = dot(axis, other);
        axis = axis.map((value, i) => value - along * other[i]);
      }
      length = Math.sqrt(dot(axis, axis)) || 1;
      axis = axis.map((value) => value / length);
    }
    axes.push(axis);
    // A small nudge separates vertices that the axes cannot tell apart.
    scaled.push(axis.map((value, i) => value * Math.sqrt(length / 2) + Math.sin(phase * i + phase) / 20));
  }
  return scaled;
}

/**
 * @param {Graph} graph
 * @returns {Point[]} In units of about an edge's length.
 */
function layOut(graph) {
  const apart = distances(graph);
  const rounds = Math.round(Math.max(10, Math.min(200, 1e7 / apart.length ** 2)));
  const [xs, ys] = mainAxes(apart, rounds);
  for (let round = 0; round < rounds && apart.length > 1; round++) {
    apart.forEach((row, i) => {
      let [x, y, total] = [0, 0, 0];
      for (let j = 0; j < row.length; j++) {
        if (i === j) continue;
        const dx = xs[i] - xs[j], dy = ys[i] - ys[j], weight = 1 / (row[j] * row[j]);
        const stretch = row[j] / (Math.sqrt(dx * dx + dy * dy) || 1);
        x += weight * (xs[j] + stretch * dx);
        y += weight * (ys[j] + stretch * dy);
        total += weight;
      }
      [xs[i], ys[i]] = [x / total, y / total];
    });
  }
  return xs.map((x, i) => [x, ys[i]]);
}
