// Playing against a strategy. The reader is P, and S answers at once, so the play that is shown always
// has P to move or is over. A step is the number of one of P's moves among those on offer.
/* exported playTab */

const MAX_PLAYED = 100;

class Play {
  /** @param {Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
    /** The entry after each one's last descendant. */
    this.end = strategy.below.map((below, entry) => entry + below + 1);
    /** The entries of the play so far, from the start. */
    this.path = [0];
  }

  /** @returns {number} */
  get last() {
    return this.path[this.path.length - 1];
  }

  /**
   * @param {number} depth
   * @returns {Mover} Who makes that move of a play, from 1.
   */
  mover(depth) {
    return (depth % 2 === 1) === this.strategy.proverStarts ? "S" : "P";
  }

  /**
   * @param {number} entry
   * @returns {Move} The move that reaches it.
   */
  move(entry) {
    return gallery.moves[this.strategy.move[entry]];
  }

  /**
   * @param {number} entry
   * @returns {number} The entry whose moves are made from its position.
   */
  node(entry) {
    return (this.strategy.see[entry] || entry + 1) - 1;
  }

  /**
   * @param {number} entry
   * @returns {number[]}
   */
  movesFrom(entry = this.last) {
    return childrenOf(this.end, this.node(entry));
  }

  /**
   * @param {number[]} steps
   * @returns {number[]} Those that could be taken.
   */
  follow(steps) {
    this.path = [0];
    for (let taken = 0; ; taken++) {
      if (this.mover(this.path.length) === "S") this.path.push(...this.movesFrom().slice(0, 1));
      const entry = this.movesFrom()[steps[taken]];
      if (entry === undefined) return steps.slice(0, taken);
      this.path.push(entry);
    }
  }

  /**
   * @param {number} entry
   * @returns {number[]} The steps that lead to it.
   */
  stepsTo(entry) {
    const path = pathTo(this.end, entry);
    return path.flatMap((it, depth) => (depth && this.mover(depth) === "P" ? [this.movesFrom(path[depth - 1]).indexOf(it)] : []));
  }

  /**
   * @param {number} depth
   * @returns {string} That move of the play, in a sentence.
   */
  told(depth) {
    const { label, gloss } = this.move(this.path[depth]);
    const verb = this.mover(depth) === "P" ? "You play" : depth > 1 ? "S answers" : "S opens with";
    return `${verb} ${words(label)}${gloss ? `, which ${words(gloss)}` : ""}.`;
  }

  /** @returns {string} */
  get status() {
    const { gain, result } = this.strategy;
    const depth = this.path.length - 1;
    const answered = depth && this.mover(depth) === "S" ? `${this.told(depth)} ` : "";
    const lead = gain && this.path.reduce((sum, entry) => sum + BigInt(gain[entry]), BigInt(0));
    const ending = lead === undefined ? words(result[this.last]) : `The game is over: S scores ${lead}`;
    if (!this.movesFrom().length) return `${answered}${ending || "The play ends here"}.`;
    const isRepeat = this.path.slice(0, -1).some((entry) => this.node(entry) === this.node(this.last));
    const repeated = isRepeat ? `The position has repeated, and endless play ${gain ? "adds no points" : "is a draw"}. ` : "";
    return `${answered}${gain ? `S's points less P's are ${lead}. ` : ""}${repeated}Your move.`;
  }
}

/**
 * @param {Strategy} strategy
 * @param {Go} go
 * @returns {Tab}
 */
function playTab(strategy, go) {
  const play = new Play(strategy);
  const [stage, status] = [html("div", { class: "stage" }), html("p", { class: "status", role: "status" })];
  const [choices, recent] = [html("div"), html("div")];
  /** @type {Map<number, number>} The gesture by which the reader last made each move. */
  const ways = new Map();

  /** @type {(entry: number, depth: number) => HTMLElement} */
  const named = (entry, depth) => html("span", { class: play.mover(depth) }, [`${play.mover(depth)} ${words(play.move(entry).label)}`]);

  /** @type {(entry: number, depth: number) => Child} */
  function describe(entry, depth) {
    if (!depth) return "the start";
    const remark = [words(play.move(entry).gloss), strategy.see[entry] ? "↩ seen before" : ""].filter(Boolean).join(" ");
    return html("span", {}, [named(entry, depth), html("span", { class: "soft" }, [` ${remark}`])]);
  }

  const tree = new Tree(play.end, describe, (entry) => go(play.stepsTo(entry)));

  /** @type {(depth: number) => [number[], Mover]} */
  function marks(depth) {
    const entry = play.path[depth];
    return [play.move(entry).gestures[ways.get(entry) ?? 0]?.[1] ?? [], play.mover(depth)];
  }

  /** @type {Tab["show"]} */
  function show(wanted) {
    const [steps, picture, figures] = [play.follow(wanted), startPicture(), /** @type {HTMLElement[]} */ ([])];
    const [{ path }, offers] = [play, play.movesFrom()];
    for (let depth = 1; depth < path.length; depth++) {
      if (depth >= path.length - 2) {
        const caption = html("figcaption", { class: play.mover(depth) }, [depth > 1 ? "" : "This is the start. ", play.told(depth)]);
        figures.push(html("figure", {}, [thumbnail(picture, marks(depth)), caption]));
      }
      picture.play(play.move(path[depth]), play.mover(depth));
    }
    const drawing = drawPicture(picture, 1.3, path.length > 1 && !play.move(play.last).rearranges ? marks(path.length - 1) : undefined);
    const picker = new Picker(drawing, offers.map((entry) => play.move(entry)), (offer, way) => {
      ways.set(offers[offer], way);
      go([...steps, offer]);
    });
    const first = Math.max(1, path.length - MAX_PLAYED);
    const played = path.slice(first).map((entry, i) => html("li", {}, [`${first + i}. `, named(entry, first + i)]));
    status.textContent = play.status;
    redraw(stage, [drawing]);
    redraw(choices, [picker.prompt, picker.buttons]);
    redraw(recent, path.length < 2 ? [] : [
      html("h2", {}, ["The last moves"]),
      html("div", { class: "row figures" }, figures),
      html("ol", { class: "row played", "aria-label": "The moves so far" }, played),
    ]);
    tree.reveal(play.last);
    return steps;
  }

  return {
    name: strategy === proof.strategies[0] ? "play" : strategy.owner,
    title: proof.strategies.length > 1 ? `Play ${strategy.proverStarts ? "second" : "first"}` : "Play",
    main: html("div", {}, [html("p", { class: "soft" }, [strategy.roles]), stage, status, choices]),
    aside: html("div", {}, [recent, html("h2", {}, ["The strategy"]), tree.element]),
    show,
    canGoOn: () => play.movesFrom().length > 0,
  };
}
