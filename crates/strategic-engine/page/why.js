// The reasons for a claim. Each part that a move leaves leads on to the claim that gives its own worth. A step is
// the number of such a part among all those of its claim.
/* exported whyTab */

const ROWS_SHOWN = 40;

/** @type {(claim: Claim) => Card[]} */
const cardsOf = (claim) => claim[3].flatMap(([, rows]) => rows.flatMap(([, , cards]) => cards));

/**
 * @param {Go} go
 * @returns {Tab}
 */
function whyTab(go) {
  const [arrival, stage] = [html("div"), html("div", { class: "stage" })];
  const [status, because] = [html("p", { class: "status", role: "status" }), html("p")];
  const [reasons, way] = [html("div", { class: "reasons" }), html("div")];
  /** @type {(claim: Claim) => Picture} */
  const pictureOf = (claim) => changed(startPicture(), claim[0]);

  /** @type {(card: Card, picture: Picture, open: () => void) => HTMLElement} */
  function drawCard([change, worth, claim, how], picture, open) {
    const isHere = claim !== null && claim < proof.claims.length;
    const remark = isHere ? words(how) : "its reason does not fit in the page";
    return html("div", { class: "part" }, [
      thumbnail(changed(picture, change)),
      isHere ? button(`${words(worth)}: why?`, once(open)) : html("div", {}, [words(worth)]),
      html("div", { class: "soft" }, [remark]),
    ]);
  }

  /** @type {(claim: Claim, steps: number[], most: number) => void} */
  function list(claim, steps, most) {
    const [picture, cards] = [pictureOf(claim), cardsOf(claim)];
    /** @type {(row: Row) => HTMLElement} */
    const drawRow = ([number, says, parts]) => {
      const move = number === null ? undefined : gallery.moves[number];
      const sentence = move ? [html("b", { class: "S" }, [words(move.label)]), `${move.gloss ? ` ${words(move.gloss)}, and` : ""} `] : [];
      const made = move && picture.shapes.size ? [thumbnail(picture, [move.gestures[0]?.[1] ?? [], "S"]), parts.length ? "→" : ""] : [];
      const drawn = parts.map((card) => drawCard(card, picture, () => go([...steps, cards.indexOf(card)])));
      return html("div", { class: "reason" }, [html("p", {}, [...sentence, words(says)]), html("div", { class: "row" }, [...made, ...drawn])]);
    };
    redraw(reasons, claim[3].flatMap(([heading, rows]) => [
      html("h2", {}, [words(heading)]),
      ...rows.slice(0, most).map(drawRow),
      rows.length > most ? button(`… ${counted(rows.length - most, "more move")}`, once(() => list(claim, steps, Infinity))) : "",
    ]));
  }

  /** @type {Tab["show"]} */
  function show(wanted) {
    const [claims, cards] = [[proof.claims[0]], /** @type {Card[]} */ ([])];
    for (const step of wanted) {
      const card = cardsOf(claims[claims.length - 1]).at(step);
      if (!card || !proof.claims[card[2] ?? -1]) break;
      cards.push(card);
      claims.push(proof.claims[card[2] ?? -1]);
    }
    const [steps, claim, card] = [wanted.slice(0, cards.length), claims[cards.length], cards.at(-1)];
    const chosen = card?.[4] ? [thumbnail(changed(pictureOf(claims[cards.length - 1]), card[0])), html("p", {}, [words(card[4])])] : [];
    redraw(arrival, chosen.length ? [html("div", { class: "arrival" }, chosen)] : []);
    redraw(stage, [drawPicture(pictureOf(claim), 1.3)]);
    [status.textContent, because.textContent] = [words(claim[1]), words(claim[2])];
    list(claim, steps, ROWS_SHOWN);
    const above = claims.slice(0, -1).map((it, depth) => html("li", {}, [button(words(it[1]), once(() => go(steps.slice(0, depth))))]));
    redraw(way, above.length ? [html("h2", {}, ["The way here"]), html("ol", { class: "way" }, above.slice(-ROWS_SHOWN))] : []);
    return steps;
  }

  const terms = proof.terms ? [html("h2", {}, ["The terms"]), html("p", {}, [proof.terms])] : [];
  const notes = proof.notes.map((note) => html("p", { class: "soft" }, [note]));
  if (notes.length) notes.unshift(html("h2", {}, ["The nimbers of heaps"]));
  return {
    name: "why",
    title: "Why?",
    main: html("div", {}, [arrival, stage, status, because, reasons]),
    aside: html("div", {}, [...terms, way, ...notes]),
    show,
    canGoOn: () => false,
  };
}
