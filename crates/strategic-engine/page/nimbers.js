// Walking through a `nimbers` proof: a part, its nimber, and the moves that prove it. Each part
// that a move leaves leads on to the fact that gives its own nimber.
/* exported showFacts */

const MAX_HEAP_LINES = 200;

/**
 * @param {Proof} proof
 * @param {Facts} facts
 * @returns {Controls}
 */
function showFacts(proof, facts) {
  const { label, end, picture, nimber, refuted, witnesses } = facts;
  /** The entries that have been visited, and the place among them. */
  let [trail, place] = [[0], 0];
  /** @type {(entry: number) => boolean} */
  const has = (entry) => (entry ? refuted[entry] === null : facts.has);
  /** @type {(entry: number) => string} */
  const claim = (entry) => `${has(entry) ? "has" : "does not have"} nimber ${nimber[entry]}`;
  const tree = new Tree(end, (entry) => `${entry ? label[entry] : "the start"} ${claim(entry)}`, visit, "fact");
  const [panel, outline] = [html("section"), html("section", {}, [html("h2", {}, ["The facts"]), tree.element])];
  if (facts.heaps.length) outline.append(html("h2", {}, ["The nimbers of heaps"]));
  for (const line of facts.heaps.slice(0, MAX_HEAP_LINES)) outline.append(html("p", { class: "soft" }, [line]));
  if (facts.heaps.length > MAX_HEAP_LINES) outline.append(`… ${counted(facts.heaps.length - MAX_HEAP_LINES, "more line")}`);
  const rule = "A position's nimber is the least that no move reaches, and is the XOR of its parts' nimbers. The mover loses just when it is 0.";
  document.body.append(html("p", { class: "soft" }, [rule]), html("main", {}, [panel, outline]));

  /** @type {(step: number) => () => void} */
  const going = (step) => () => {
    place = Math.max(0, Math.min(trail.length - 1, place + step));
    show();
  };
  const controls = {
    back: going(-1),
    forward: going(1),
    restart: going(-Infinity),
    restore() {
      const entry = Number(link().get("fact"));
      trail = pathTo(end, Number.isInteger(entry) && entry < end.length ? entry : 0);
      going(Infinity)();
    },
  };

  /** @type {(entry: number) => void} */
  function visit(entry) {
    trail = [...trail.slice(0, place + 1), entry];
    going(1)();
  }

  /** @type {(parts: Part[]) => HTMLElement} */
  function drawParts(parts) {
    const cards = parts.map(([drawn, value, entry]) => html("div", { class: "part" }, [
      drawPicture(proof, drawn),
      entry ? button(`${has(entry) ? "" : "not "}nimber ${value}: why?`, () => visit(entry)) : html("p", {}, [`nimber ${value}, as heaps`]),
    ]));
    return html("div", { class: "row" }, cards.length ? cards : ["Nothing is left to play in."]);
  }

  /** @type {(witness: Witness) => HTMLElement} */
  function drawWitness([move, reached, parts]) {
    const sum = parts.length > 1 ? ` = ${parts.map(([, value]) => value).join(" XOR ")}` : "";
    const sentence = ["The move ", html("b", { class: "S" }, [move]), ` reaches nimber ${reached}${sum}.`];
    return html("div", { class: "witness" }, [html("p", {}, sentence), drawParts(parts)]);
  }

  /** @returns {void} */
  function show() {
    const entry = trail[place];
    const named = refuted[entry];
    const reason = named !== null ? `The move ${named} reaches it, and no position has the nimber of one of its options.`
      : !has(entry) ? `The XOR of its parts' nimbers cannot be ${nimber[entry]}.`
      : `No move reaches ${nimber[entry]}${nimber[entry] === "0" ? "" : ", and some move reaches each smaller nimber"}.`;
    const hasParts = entry === 0 && facts.parts.length > 0;
    redraw(panel, [
      drawPicture(proof, picture[entry]),
      html("p", { class: "status", role: "status" }, [`${entry ? "This part" : "The start"} ${claim(entry)}.`]),
      html("p", {}, [reason]),
      html("div", { class: "row" }, [
        button("← Back", place ? controls.back : undefined, { "data-key": "back" }),
        button("Forward →", place + 1 < trail.length ? controls.forward : undefined, { "data-key": "forward" }),
        button("Restart", place ? controls.restart : undefined, { "data-key": "restart" }),
      ]),
      ...(hasParts ? [html("h2", {}, ["Its parts"]), drawParts(facts.parts)] : []),
      ...(witnesses[entry].length ? [html("h2", {}, ["Witnesses"]), ...witnesses[entry].map(drawWitness)] : []),
    ]);
    tree.reveal(entry);
    setLink({ fact: entry ? String(entry) : "" });
  }

  return controls;
}
