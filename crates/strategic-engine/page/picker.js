// Choosing a move on a picture. A move is a few spots, which are picked one after another. It is shown before
// it is made: under the pointer, under the focus, or on a touch screen at its first tap.
/* exported Picker */

const MAX_BUTTONS = 200;

/** @typedef {{offer: number, way: number, move: Move, picks: number[], marks: number[]}} Way One gesture of one move. */

class Picker {
  /**
   * @param {SVGElement} drawing
   * @param {Move[]} moves
   * @param {(offer: number, way: number) => void} make
   */
  constructor(drawing, moves, make) {
    this.drawing = drawing;
    this.moves = moves;
    this.make = make;
    /** @type {Way[]} */
    this.ways = moves.flatMap((move, offer) => move.gestures.map(([picks, marks], way) => ({ offer, way, move, picks, marks })));
    /** @type {number[]} */
    this.picks = [];
    this.preview = svg("g", { class: "preview P" });
    /** What to click, and in its place what the move that is shown does. The buttons do not move for that. */
    this.hint = html("p");
    this.meaning = html("p", { "aria-live": "polite" });
    this.prompt = html("div", { class: "prompt" }, moves.length ? [this.meaning, this.hint] : []);
    this.buttons = html("div", { class: "row choices", role: "group", "aria-label": "Your moves" });
    /** @type {Map<number, SVGElement[]>} The shapes of each spot, from the bottom. */
    this.spots = new Map();
    for (const shape of /** @type {NodeListOf<SVGElement>} */ (drawing.querySelectorAll("[data-spot]"))) {
      const spot = Number(shape.dataset.spot);
      this.spots.set(spot, [...(this.spots.get(spot) ?? []), shape]);
      this.listen(shape, spot);
    }
    drawing.append(this.preview);
    drawing.addEventListener("keydown", (event) => event.key === "Escape" && this.settle([]));
    this.settle([]);
  }

  /**
   * @param {SVGElement} shape
   * @param {number} spot
   * @returns {void}
   */
  listen(shape, spot) {
    let isTouch = false;
    shape.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
    shape.addEventListener("click", () => this.pick(spot, isTouch));
    shape.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.show(this.after(spot)));
    shape.addEventListener("pointerleave", () => this.show(this.picks));
    shape.addEventListener("focusin", () => shape.matches(":focus-visible") && this.show(this.after(spot)));
    shape.addEventListener("focusout", () => this.show(this.picks));
    shape.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) this.pick(spot, false);
    });
  }

  /**
   * @param {number[]} picks
   * @returns {Way[]} Those that these picks begin.
   */
  begun(picks) {
    return this.ways.filter((way) => picks.every((spot, i) =>
      way.move.isOrdered ? way.picks[i] === spot : way.picks.includes(spot) && picks.indexOf(spot) === i));
  }

  /**
   * @param {number[]} picks
   * @returns {Way | undefined} The one move that these picks spell, or else the only one that they begin.
   */
  meant(picks) {
    const begun = picks.length ? this.begun(picks) : [];
    const whole = begun.filter((way) => way.picks.length === picks.length);
    const ways = whole.length ? whole : begun;
    return ways.every((way) => way.offer === ways[0].offer) ? ways.at(0) : undefined;
  }

  /**
   * @param {number} spot
   * @returns {number[]} The picks once this spot is picked too. One that does not go on from them starts anew.
   */
  after(spot) {
    const longer = [...this.picks, spot];
    if (this.begun(longer).length) return longer;
    if (this.picks.includes(spot)) return this.picks;
    return this.begun([spot]).length ? [spot] : [];
  }

  /**
   * @param {number} spot
   * @param {boolean} isTouch
   * @returns {void}
   */
  pick(spot, isTouch) {
    const picks = this.after(spot);
    const [way, isAgain] = [this.meant(picks), picks === this.picks];
    const isWhole = this.begun(picks).every((it) => it.offer === way?.offer && it.picks.length === picks.length);
    if (way && (isAgain || (isWhole && !isTouch))) once(() => this.make(way.offer, way.way))();
    else this.settle(isAgain ? [] : picks);
  }

  /**
   * Takes these picks, and offers what can follow them.
   * @param {number[]} picks
   * @returns {void}
   */
  settle(picks) {
    this.picks = picks;
    const begun = this.begun(picks);
    /** @type {Map<number, Set<string>>} The moves that each spot leads on to. */
    const next = new Map();
    for (const { move, picks: own } of begun) {
      for (const spot of move.isOrdered ? own.slice(picks.length, picks.length + 1) : own) {
        next.set(spot, (next.get(spot) ?? new Set()).add(words(move.label)));
      }
    }
    for (const [spot, shapes] of this.spots) {
      const [labels, isPicked, control] = [[...(next.get(spot) ?? [])], picks.includes(spot), shapes[shapes.length - 1]];
      for (const shape of shapes) shape.setAttribute("class", isPicked ? "picked" : labels.length ? "open" : "");
      const label = labels.slice(0, 4).join(" or ") + (labels.length > 4 ? " or others" : "");
      const attributes = { tabindex: "0", role: "button", "aria-pressed": String(isPicked), "aria-label": label || "picked", "data-key": `spot ${spot}` };
      for (const [name, value] of Object.entries(attributes)) {
        if (labels.length || isPicked) control.setAttribute(name, value);
        else control.removeAttribute(name);
      }
    }
    const isListed = !begun.some((way) => way.picks.length > picks.length);
    this.hint.textContent = isListed ? "Click a move below." : [...new Set(begun.map(({ move }) => words(move.hint)))].join(" ");
    this.list(picks.length ? [...new Set(begun.map((way) => way.offer))] : [...this.moves.keys()], MAX_BUTTONS);
    this.show(picks);
  }

  /**
   * Gives these moves a button each, up to a number.
   * @param {number[]} offers
   * @param {number} most
   * @returns {void}
   */
  list(offers, most) {
    const buttons = offers.slice(0, most).map((offer) => {
      const move = this.moves[offer];
      const element = button(words(move.label), once(() => this.make(offer, 0)), { "data-key": `move ${offer}` });
      const mark = () => this.mark(move, move.gestures[0]?.[1] ?? [], "");
      element.addEventListener("pointermove", (event) => event.pointerType !== "touch" && mark());
      element.addEventListener("focus", () => element.matches(":focus-visible") && mark());
      for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => this.show(this.picks));
      return element;
    });
    const more = () => this.list(offers, most + 5 * MAX_BUTTONS);
    if (offers.length > most) buttons.push(button(`… ${counted(offers.length - most, "more move")}`, once(more)));
    redraw(this.buttons, buttons);
  }

  /**
   * Shows the move that these picks mean, if there is one.
   * @param {number[]} picks
   * @returns {void}
   */
  show(picks) {
    const way = this.meant(picks);
    const isLonger = this.begun(picks).some((it) => it.picks.length > picks.length);
    const advice = picks !== this.picks ? "" : ` Click it again to make it${isLonger ? ", or go on to a marked one" : ""}.`;
    if (way) return this.mark(way.move, way.marks, advice);
    this.preview.replaceChildren();
    this.meaning.textContent = "";
  }

  /**
   * @param {Move} move
   * @param {number[]} marks
   * @param {string} advice
   * @returns {void}
   */
  mark(move, marks, advice) {
    this.preview.replaceChildren(...drawShapes(marks));
    this.meaning.textContent = `${move.gloss ? `The move ${words(move.label)} ${words(move.gloss)}` : `This is the move ${words(move.label)}`}.${advice}`;
  }
}
