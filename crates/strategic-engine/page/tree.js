// A proof's entries as a tree that folds. Only the rows near the present one are ever made, so its
// cost does not grow with the proof.
/* exported Tree, childrenOf, pathTo */

const ROWS_AT_ONCE = 150;
/** As a percentage of a row, so that its text always has room. */
const MAX_INDENT = 25;

/** @type {(end: number[], entry: number) => number[]} */
function childrenOf(end, entry) {
  const children = [];
  for (let child = entry + 1; child < end[entry]; child = end[child]) children.push(child);
  return children;
}

/**
 * The entries from the start down to this one.
 * @type {(end: number[], entry: number) => number[]}
 */
function pathTo(end, entry) {
  const path = [0];
  for (let next = 1; next <= entry; ) {
    if (end[next] > entry) path.push(next++);
    else next = end[next];
  }
  return path;
}

class Tree {
  /**
   * @param {number[]} end The entry after each one's last descendant.
   * @param {(entry: number, depth: number) => Child} describe
   * @param {(entry: number) => void} pick
   */
  constructor(end, describe, pick) {
    this.end = end;
    this.describe = describe;
    this.pick = pick;
    this.open = new Set([0]);
    this.current = 0;
    /** The entry that the rows are made around. */
    this.focus = 0;
    this.element = html("ol", { class: "tree" });
  }

  /**
   * Unfolds the way to an entry, and marks it.
   * @param {number} entry
   * @returns {void}
   */
  reveal(entry) {
    for (const above of pathTo(this.end, entry)) this.open.add(above);
    this.current = entry;
    this.draw(entry);
    this.scrollTo("[aria-current]");
  }

  /**
   * @param {string} selector
   * @returns {void}
   */
  scrollTo(selector) {
    const row = this.element.querySelector(selector);
    if (row instanceof HTMLElement) this.element.scrollTop = row.offsetTop - this.element.clientHeight / 2;
  }

  /** @returns {[number, number][]} Each entry that is not folded away, with its depth. */
  visible() {
    /** @type {[number, number][]} */
    const rows = [];
    /** @type {number[]} */
    const ends = [];
    for (let entry = 0; entry < this.end.length; entry = this.open.has(entry) ? entry + 1 : this.end[entry]) {
      while (ends.length && ends[ends.length - 1] <= entry) ends.pop();
      rows.push([entry, ends.length]);
      ends.push(this.end[entry]);
    }
    return rows;
  }

  /**
   * @param {number} focus
   * @returns {void}
   */
  draw(focus) {
    this.focus = focus;
    const rows = this.visible();
    const middle = Math.max(0, rows.findLastIndex(([entry]) => entry <= focus));
    const [first, last] = [Math.max(0, middle - ROWS_AT_ONCE), Math.min(rows.length, middle + ROWS_AT_ONCE)];
    /** @type {(count: number, next: number) => HTMLElement[]} */
    const more = (count, next) => {
      const show = () => {
        this.draw(rows[next][0]);
        this.scrollTo(`[data-key="entry ${rows[next][0]}"]`);
      };
      return count ? [html("li", {}, [button(`… ${counted(count, "more row")}`, show)])] : [];
    };
    const shown = rows.slice(first, last).map(([entry, depth]) => this.row(entry, depth));
    const scrolled = this.element.scrollTop;
    redraw(this.element, [...more(first, first - 1), ...shown, ...more(rows.length - last, last)]);
    this.element.scrollTop = scrolled;
  }

  /**
   * @param {number} entry
   * @param {number} depth
   * @returns {HTMLElement}
   */
  row(entry, depth) {
    const [below, isOpen] = [this.end[entry] - entry - 1, this.open.has(entry)];
    const toggle = () => {
      if (!this.open.delete(entry)) this.open.add(entry);
      this.draw(entry < this.focus && this.focus < this.end[entry] ? entry : this.focus);
    };
    const attributes = { class: "fold", "aria-expanded": String(isOpen), "aria-label": isOpen ? "Fold" : "Unfold", "data-key": `fold ${entry}` };
    const row = html("li", entry === this.current ? { "aria-current": "step" } : {}, [
      below ? button(isOpen ? "▾" : "▸", toggle, attributes) : html("span", { class: "fold" }),
      button(this.describe(entry, depth), once(() => this.pick(entry)), { "data-key": `entry ${entry}` }),
      html("span", { class: "size" }, [below ? counted(below, "move") : ""]),
    ]);
    row.style.paddingLeft = `min(${depth * 0.7}rem, ${MAX_INDENT}%)`;
    return row;
  }
}
