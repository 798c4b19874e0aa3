// Playing against a strategy. The reader is P, and S answers at once, so the play that is shown always
// has P to move or is over. Its link is the number of each of P's replies among those on offer.
/* exported showStrategies */

const MAX_PLAYED = 100;
const MAX_CHOICES = 2000;

class Play {
  /** @param {Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
    /** The entries of the play so far, from the start. */
    this.path = [0];
    /** @type {number[]} The replies that were taken back, the next one last. */
    this.undone = [];
    this.answer();
  }

  /** @returns {number} */
  get last() {
    return this.path[this.path.length - 1];
  }

  /**
   * @param {number} depth
   * @returns {"S" | "P"} Who makes that move of a play, from 1.
   */
  mover(depth) {
    return (depth % 2 === 1) === this.strategy.proverStarts ? "S" : "P";
  }

  /**
   * @param {number} entry
   * @returns {number[]}
   */
  movesFrom(entry = this.last) {
    return childrenOf(this.strategy.end, this.strategy.node[entry]);
  }

  /** @returns {void} */
  answer() {
    if (this.mover(this.path.length) === "S") this.path.push(...this.movesFrom().slice(0, 1));
  }

  /**
   * @param {number} entry
   * @returns {void}
   */
  reply(entry) {
    if (this.undone.pop() !== entry) this.undone = [];
    this.path.push(entry);
    this.answer();
  }

  /** @returns {number} The depth of P's last reply, or less than 1 if there is none. */
  get lastReply() {
    return this.path.length - (this.mover(this.path.length - 1) === "P" ? 1 : 2);
  }

  /** @returns {void} */
  back() {
    if (this.lastReply > 0) this.undone.push(this.path.splice(this.lastReply)[0]);
  }

  /**
   * Makes again the reply that was taken back, or else the first.
   * @returns {void}
   */
  forward() {
    const next = this.undone.at(-1) ?? this.movesFrom().at(0);
    if (next !== undefined) this.reply(next);
  }

  /** @returns {number[]} */
  get replies() {
    return this.path.flatMap((entry, depth) =>
      depth && this.mover(depth) === "P" ? [this.movesFrom(this.path[depth - 1]).indexOf(entry)] : []);
  }

  /** @returns {string} */
  get status() {
    const { gain, label, node, results } = this.strategy;
    const depth = this.path.length - 1;
    const answered = depth && this.mover(depth) === "S" ? `S ${depth > 1 ? "answers" : "opens with"} ${label[this.last]}. ` : "";
    const lead = gain && this.path.reduce((sum, entry) => sum + BigInt(gain[entry]), BigInt(0));
    const result = lead === undefined ? results[this.last] : `The game is over: S scores ${lead}`;
    if (!this.movesFrom().length) return `${answered}${result ?? "The play ends here"}.`;
    const isRepeat = this.path.slice(0, -1).some((entry) => node[entry] === node[this.last]);
    const repeated = isRepeat ? `The position has repeated, and endless play ${gain ? "adds no points" : "is a draw"}. ` : "";
    return `${answered}${gain ? `S's points less P's are ${lead}. ` : ""}${repeated}Your move, as P.`;
  }
}

/**
 * @param {Proof} proof
 * @param {Strategy[]} strategies
 * @returns {Controls}
 */
function showStrategies(proof, strategies) {
  const [sides, roles] = [html("div", { class: "row" }), html("p", { class: "soft" })];
  const [stage, status] = [html("div"), html("p", { class: "status", role: "status" })];
  const [panel, outline] = [html("div"), html("section")];
  document.body.append(roles, sides, html("main", {}, [html("section", {}, [stage, status, panel]), outline]));
  let play = new Play(strategies[0]);
  let tree = plant();

  /** @type {(change: () => void) => () => void} */
  const doing = (change) => () => {
    change();
    show();
  };
  const controls = {
    back: doing(() => play.back()),
    forward: doing(() => play.forward()),
    restart: doing(() => {
      while (play.lastReply > 0) play.back();
    }),
    restore: doing(() => {
      choose(strategies.find(({ owner }) => owner === link().get("player")) ?? strategies[0]);
      for (const reply of link().get("play")?.match(/\d+/g) ?? []) {
        const entry = play.movesFrom().at(Number(reply));
        if (entry === undefined) break;
        play.reply(entry);
      }
    }),
  };

  /** @type {(strategy: Strategy) => void} */
  function choose(strategy) {
    play = new Play(strategy);
    tree = plant();
  }

  /** @type {(entry: number, depth: number) => HTMLElement} */
  function move(entry, depth) {
    return html("span", { class: play.mover(depth) }, [`${play.mover(depth)} ${play.strategy.label[entry]}`]);
  }

  /** @returns {Tree} */
  function plant() {
    const { end, node, picture } = play.strategy;
    /** @type {(entry: number, depth: number) => Child} */
    const describe = (entry, depth) => {
      const caption = proof.pictures[picture[entry]][1];
      const remark = node[entry] !== entry ? "↩ seen before" : caption && caption.length <= 30 ? `[${caption}]` : "";
      return html("span", {}, [depth ? move(entry, depth) : "start", html("span", { class: "soft" }, [` ${remark}`])]);
    };
    /** @type {(entry: number) => void} */
    const pick = (entry) => {
      [play.path, play.undone] = [pathTo(end, entry), []];
      play.answer();
      show();
    };
    const planted = new Tree(end, describe, pick, "record");
    redraw(outline, [html("h2", {}, ["The strategy"]), planted.element]);
    return planted;
  }

  /** @returns {void} */
  function show() {
    const { strategy, path } = play;
    const replies = play.movesFrom().map((entry) => /** @type {const} */ ([strategy.label[entry], doing(() => play.reply(entry))]));
    const earlier = path.length > 1 ? strategy.picture[path[path.length - 2]] : undefined;
    roles.textContent = `${strategy.roles}.`;
    status.textContent = play.status;
    redraw(stage, [drawPicture(proof, strategy.picture[play.last], earlier, new Map(replies))]);
    redraw(sides, strategies.length < 2 ? [] : strategies.map((other) =>
      button(`The ${other.owner} player's strategy`, doing(() => choose(other)), { "aria-pressed": String(other === strategy), "data-key": other.owner })));
    const first = Math.max(1, path.length - MAX_PLAYED);
    const canGoBack = play.lastReply > 0;
    redraw(panel, [
      html("div", { class: "row choices" }, replies.slice(0, MAX_CHOICES).map(([label, action]) => button(label || "(no label)", action))),
      html("div", { class: "row" }, [
        button("← Back", canGoBack ? controls.back : undefined, { "data-key": "back" }),
        button("Forward →", replies.length ? controls.forward : undefined, { "data-key": "forward" }),
        button("Restart", canGoBack ? controls.restart : undefined, { "data-key": "restart" }),
      ]),
      html("ol", { class: "row played", "aria-label": "The moves so far" }, path.slice(first).map((entry, i) => html("li", {}, [`${first + i}. `, move(entry, first + i)]))),
      html("p", { class: "soft" }, ["Keys: ← and →. This page's address restores the play."]),
    ]);
    tree.reveal(play.last);
    setLink({ player: strategy === strategies[0] ? "" : strategy.owner, play: play.replies.join(".") });
  }

  return controls;
}
