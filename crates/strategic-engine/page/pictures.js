// The proof's data, and its pictures. The engine has laid out every shape, so this only puts them together.
/* exported proof, words, startPicture, changed, drawShapes, drawPicture, thumbnail */

/** @type {[Proof, Gallery]} */
const [proof, gallery] = JSON.parse(document.getElementById("proof")?.textContent ?? "");

/** @type {(text: number) => string} */
const words = (text) => gallery.texts[text];

/** @typedef {"S" | "P"} Mover */

class Picture {
  /** @param {Picture} [other] The picture to copy. */
  constructor(other) {
    /** @type {Point} */
    this.size = other?.size ?? [0, 0];
    /** @type {Set<number>} */
    this.shapes = new Set(other?.shapes);
    /** @type {[number, number, Mover][]} What moves have left, what each lies on, and whose it is. */
    this.traces = other?.traces ?? [];
  }

  /**
   * @param {number} change
   * @returns {this}
   */
  apply(change) {
    const [size, gone, added] = gallery.changes[change];
    this.size = size;
    for (const shape of gone) this.shapes.delete(shape);
    for (const shape of added) this.shapes.add(shape);
    return this;
  }

  /**
   * @param {Move} move
   * @param {Mover} mover
   * @returns {void}
   */
  play({ change, trace }, mover) {
    this.apply(change);
    this.traces = this.traces.filter(([, below]) => this.shapes.has(below));
    if (trace) this.traces.push([...trace, mover]);
  }
}

/** @type {() => Picture} */
const startPicture = () => new Picture().apply(proof.start);

/** @type {(picture: Picture, change: number) => Picture} */
const changed = (picture, change) => new Picture(picture).apply(change);

/**
 * The shapes from the bottom layer up, and within a layer as they are read.
 * @type {(shapes: Iterable<number>) => SVGElement[]}
 */
function drawShapes(shapes) {
  const all = [...shapes].map((shape) => gallery.shapes[shape]);
  all.sort((a, b) => gallery.looks[a[0]][2] - gallery.looks[b[0]][2] || a[1][1] - b[1][1] || a[1][0] - b[1][0]);
  return all.map(([look, [x, y], spot, text]) => {
    const [element, lettering] = gallery.looks[look];
    const children = [element ? svg(...element) : "", text ? svg("text", lettering, [words(text)]) : ""];
    return svg("g", { transform: `translate(${x} ${y})`, ...(spot === null ? {} : { "data-spot": spot }) }, children);
  });
}

/**
 * @param {Picture} picture
 * @param {number} scale
 * @param {[number[], Mover]} [marks] The marks of a move, and whose it is.
 * @returns {SVGElement}
 */
function drawPicture({ size: [width, height], shapes, traces }, scale, marks) {
  const over = traces.map(([shape, , mover]) => svg("g", { class: `trace ${mover}` }, drawShapes([shape])));
  if (marks) over.push(svg("g", { class: `marks ${marks[1]}` }, drawShapes(marks[0])));
  const box = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale };
  return svg("svg", { ...gallery.shared, ...box }, [...drawShapes(shapes), ...over]);
}

/** @type {(picture: Picture, marks?: [number[], Mover]) => Child} */
function thumbnail(picture, marks) {
  if (!picture.shapes.size) return "";
  const drawn = drawPicture(picture, 0.62, marks);
  drawn.setAttribute("aria-hidden", "true");
  return html("div", { class: "thumbnail" }, [drawn]);
}
