// Draws a position. A shape can be clicked if the move that it stands for is on offer, and is marked
// as fresh if it looked otherwise in the position before.
/* exported drawPicture */

/**
 * @typedef {object} Pen
 * @property {Proof} proof
 * @property {string} prefix What the labels of this operand's moves start with.
 * @property {Map<string, () => void>} offers What each legal move does, by its label.
 * @property {Map<string, string>} states The look of each shape so far.
 * @property {Map<string, string>} before The same in the position before.
 */

const CELL = 44;
const MAX_COUNTERS = 24;
const MAX_EDGES = 4000;

/** @type {Map<Graph, Point[]>} */
const layouts = new Map();

/**
 * @param {Pen} pen
 * @param {string} move The label of the move that it stands for.
 * @param {string} state
 * @param {Point} centre
 * @param {SVGElement[]} outline
 * @param {string} name What tells it from the others.
 * @returns {SVGElement}
 */
function shape(pen, move, state, [x, y], outline, name = move) {
  const [key, action] = [pen.prefix + name, pen.offers.get(pen.prefix + move)];
  pen.states.set(key, state);
  const fresh = (pen.before.get(key) ?? state) === state ? "" : " fresh";
  const attributes = { class: `shape ${state}${fresh}${action ? " open" : ""}`, transform: `translate(${x} ${y})` };
  const group = svg("g", attributes, outline);
  if (action) {
    group.addEventListener("click", action);
    group.append(svg("title", {}, [pen.prefix + move]));
  }
  return group;
}

/** @type {(text: string | number, x?: number, y?: number) => SVGElement} */
const note = (text, x = 0, y = 0) => svg("text", { x, y }, [String(text)]);
/** @type {(r: number) => SVGElement} */
const disc = (r) => svg("circle", { r });
/** @type {(width: number, height: number) => SVGElement} */
const tile = (width, height) => svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 5 });

/**
 * A picture whose shapes have their centres from (0, 0) to (`right`, `bottom`).
 * @type {(right: number, bottom: number, shapes: SVGElement[]) => SVGElement}
 */
function canvas(right, bottom, shapes) {
  const [width, height] = [right + CELL, bottom + CELL];
  return svg("svg", { viewBox: `${-CELL / 2} ${-CELL / 2} ${width} ${height}`, width, height, role: "img", "aria-label": "the position" }, shapes);
}

/** @type {(pen: Pen, heaps: string[]) => SVGElement} */
function drawHeaps(pen, heaps) {
  let right = CELL;
  const shapes = heaps.slice(0, 100).flatMap((size, heap) => {
    const [name, y] = [`h${heap + 1}`, heap * CELL];
    const row = [note(name, 0, y)];
    if (Number(size) > MAX_COUNTERS) {
      right = Math.max(right, 6 * CELL);
      return [...row, shape(pen, name, "standing", [3.5 * CELL, y], [tile(5.8 * CELL, 32), note(size)])];
    }
    // A counter stands for taking it and those to its right.
    for (let left = 0; left < Number(size) || pen.before.has(`${pen.prefix}${name}=${left}`); left++) {
      right = Math.max(right, (left + 1) * CELL);
      row.push(shape(pen, `${name}=${left}`, left < Number(size) ? "standing" : "gone", [(left + 1) * CELL, y], [disc(16)]));
    }
    return row;
  });
  return canvas(right, (Math.min(Math.max(heaps.length, 1), 100) - 1) * CELL, shapes);
}

/** @type {(pen: Pen, row: number, runs: [number, number][]) => SVGElement} */
function drawSkittles(pen, row, runs) {
  const perLine = innerWidth < 600 ? 7 : 15;
  const outline = "M0-44c10 0 11 12 6 20c-2 6 12 16 12 28c0 8-4 14-7 17h-22c-3-3-7-9-7-17c0-12 14-22 12-28c-5-8-4-20 6-20z";
  const shapes = Array.from({ length: row }, (_, i) => {
    const stands = runs.some(([first, length]) => first <= i + 1 && i + 1 < first + length);
    /** @type {Point} */
    const centre = [(i % perLine) * CELL, Math.floor(i / perLine) * 76 + 26];
    return shape(pen, String(i + 1), stands ? "standing" : "gone", centre, [svg("path", { d: outline }), note(i + 1, 0, 5)]);
  });
  return canvas(Math.max(Math.min(row, perLine) - 1, 0) * CELL, Math.max(Math.ceil(row / perLine) - 1, 0) * 76 + 28, shapes);
}

/** @type {Record<string, string>} */
const VERTEX_STATES = { ".": "standing", "#": "gone" };
/** @type {Record<string, string>} */
const COLOUR_STATES = { ".": "tinted", "#": "gone", X: "side-L", O: "side-R", x: "tinted side-L", o: "tinted side-R" };

/** @type {(pen: Pen, graph: Graph, states: string[]) => SVGElement} */
function drawGraph(pen, graph, states) {
  const places = layouts.get(graph) ?? layOut(graph);
  layouts.set(graph, places);
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const area = (Math.max(0, ...xs) - Math.min(0, ...xs) + 1) * (Math.max(0, ...ys) - Math.min(0, ...ys) + 1);
  const unit = 70 * Math.max(1, Math.sqrt(1.5 * places.length / area));
  const margin = Math.min(60, Math.max(0, ...graph.labels.map((label) => 4.5 * label.length - 12)));
  const [x, y] = [xs, ys].map((values) => values.map((value) => (value - Math.min(0, ...values)) * unit));
  const lines = (graph.edges.length > MAX_EDGES ? [] : graph.edges).map(([a, b]) => {
    const state = states[a] === "gone" || states[b] === "gone" ? "gone" : "";
    return svg("line", { x1: x[a] + margin, y1: y[a], x2: x[b] + margin, y2: y[b], class: state });
  });
  const vertices = graph.labels.map((label, i) => {
    const text = label.length > 16 ? `${label.slice(0, 15)}…` : label;
    const outline = text.length > 3 ? tile(9 * text.length + 14, 30) : disc(17);
    return shape(pen, label, states[i], [x[i] + margin, y[i]], [outline, note(text)]);
  });
  return canvas(Math.max(0, ...x) + 2 * margin, Math.max(0, ...y), [...lines, ...vertices]);
}

/**
 * Each vertex is as high as its distance from the ground. Edges with the same ends bow to either side.
 * @type {(pen: Pen, branches: Branch[]) => SVGElement}
 */
function drawBranches(pen, branches) {
  const levels = [[0]];
  for (let level = levels[0]; level.length > 0; levels.push(level)) {
    const [below, seen] = [new Set(level), new Set(levels.flat())];
    const reached = branches.flatMap(([a, b]) => (below.has(a) || below.has(b) ? [a, b] : []));
    level = [...new Set(reached)].filter((vertex) => !seen.has(vertex));
  }
  const [step, widest] = [1.5 * CELL, Math.max(2, ...levels.map((level) => level.length))];
  const [right, ground] = [widest * step, (levels.length - 1) * step];
  /** @type {Point[]} */
  const places = [];
  levels.forEach((level, height) => level.forEach((vertex, i) => {
    places[vertex] = [right / 2 + (i - (level.length - 1) / 2) * step, ground - height * step];
  }));
  const shapes = branches.map(([a, b, colour, stands], i) => {
    const earlier = branches.slice(0, i).filter(([c, d]) => (c === a && d === b) || (c === b && d === a)).length;
    const [[x1, y1], [x2, y2]] = [Math.min(a, b), Math.max(a, b)].map((end) => places[end || a + b]);
    const [low, isLoop] = [a === 0 || b === 0 ? ground : y1, a === b];
    const bow = (earlier % 2 ? -1 : 1) * Math.ceil(earlier / 2) * 28 - (isLoop ? 28 : 0);
    const [x, y] = [(x1 + x2) / 2 + (low === y2 && !isLoop ? 0 : bow), (low + y2) / 2 - (low === y2 ? 24 + (isLoop ? 0 : bow) : 0)];
    const [from, to, spread] = [`${x1 - x} ${low - y}`, `${x2 - x} ${y2 - y}`, isLoop ? 24 : 0];
    const [pullX, pullY] = [(2 * x - x1 - x2) / 6, (2 * y - low - y2) / 6];
    const curve = svg("path", { d: `M${from}C${pullX - spread} ${pullY - spread} ${pullX + spread} ${pullY + spread} ${to}` });
    return shape(pen, String(i + 1), stands ? `branch side-${colour}` : "branch gone", [x, y], [curve, disc(12), note(i + 1)]);
  });
  return canvas(right, ground, [svg("line", { x1: 0, y1: ground, x2: right, y2: ground }), ...shapes]);
}

/** @type {(column: number) => string} */
const letters = (column) =>
  (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(97 + (column % 26));

/** @type {(pen: Pen, rows: string[], kind: "board" | "marks" | "pieces" | "rack") => SVGElement} */
function drawGrid(pen, rows, kind) {
  const [columns, left] = [rows[0]?.length ?? 0, kind === "rack" ? 0 : CELL];
  const shapes = [...(rows[0] ?? "")].map((_, column) => note(kind === "rack" ? column + 1 : letters(column), left + column * CELL, 8));
  /** @type {SVGElement[]} */
  const handles = [];
  rows.forEach((cells, row) => {
    const y = (row + 1) * CELL;
    if (kind !== "rack") shapes.push(note(row + 1, 8, y));
    [...cells].forEach((cell, column) => {
      const [name, x] = [letters(column) + (row + 1), left + column * CELL];
      const outline = kind === "rack" ? disc(19) : tile(CELL - 5, CELL - 5);
      if (kind === "board" || cell === "#") shapes.push(shape(pen, name, cell === "." ? "free" : "covered", [x, y], [outline]));
      else if (cell !== ".") shapes.push(shape(pen, kind === "pieces" ? name : "", `mark-${cell}`, [x, y], [outline, note(cell)], name));
      else shapes.push(shape(pen, kind === "rack" ? String(column + 1) : name, "empty", [x, y], [outline], name));
      for (const [down, across] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
        const domino = `${name}-${letters(column + across)}${row + 1 + down}`;
        if (!pen.offers.has(pen.prefix + domino)) continue;
        handles.push(shape(pen, domino, "handle", [x + across * CELL / 2, y + down * CELL / 2], [tile(14 + 12 * Math.abs(across), 14 + 12 * Math.abs(down))]));
      }
    });
  });
  return canvas(Math.max(left + (columns - 1) * CELL, 0), rows.length * CELL, [...shapes, ...handles]);
}

/** @type {(pen: Pen, operand: number, drawing: Drawing) => Element} */
const drawOperand = (pen, operand, drawing) =>
  html("div", {}, [html("div", { class: "soft" }, [`game ${operand}`]), draw({ ...pen, prefix: `${pen.prefix}${operand}:` }, drawing)]);

/** @type {(pen: Pen, drawing: Drawing) => Element} */
function draw(pen, drawing) {
  const { heaps, row, runs, graph, left, colours, branches, board, marks, pieces, rack, sum, operand, of } = drawing;
  if (heaps) return drawHeaps(pen, heaps);
  if (runs) return drawSkittles(pen, row ?? 0, runs);
  if (graph !== undefined) {
    const states = [...(colours ?? left ?? "")].map((mark) => (colours ? COLOUR_STATES : VERTEX_STATES)[mark]);
    return drawGraph(pen, pen.proof.graphs[graph], states);
  }
  if (branches) return drawBranches(pen, branches);
  if (pieces) return drawGrid(pen, pieces, "pieces");
  if (board) return drawGrid(pen, board, "board");
  if (marks) return drawGrid(pen, marks, "marks");
  if (rack) return drawGrid(pen, rack, "rack");
  if (sum) return html("div", { class: "operands" }, sum.map((part, i) => drawOperand(pen, i + 1, part)));
  if (of) return drawOperand(pen, operand ?? 1, of);
  return html("pre", {}, [drawing.text ?? ""]);
}

/**
 * @param {Proof} proof
 * @param {number} picture
 * @param {number} [earlier] The picture before the last move.
 * @param {Pen["offers"]} offers
 * @returns {HTMLElement}
 */
function drawPicture(proof, picture, earlier, offers = new Map()) {
  const [drawing, caption] = proof.pictures[picture];
  const old = earlier === undefined ? null : proof.pictures[earlier][0];
  /** @type {Pen} */
  const pen = { proof, prefix: "", offers, states: new Map(), before: new Map() };
  if (old) draw({ ...pen, states: pen.before, before: new Map() }, old);
  return html("figure", {}, [drawing ? draw(pen, drawing) : "", html("figcaption", {}, [caption ?? ""])]);
}
