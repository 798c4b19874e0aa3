// Puts the page together: the rules, the tabs, and the controls that go back and forward in either.

/** @returns {void} */
function main() {
  const tabs = [...proof.strategies.map((strategy) => playTab(strategy, go)), ...(proof.claims.length ? [whyTab(go)] : [])];
  /** For each tab, its steps and those that were taken back, the next one last. */
  const trails = tabs.map(() => ({ steps: /** @type {number[]} */ ([]), undone: /** @type {number[]} */ ([]) }));
  let tab = 0;
  const address = new Address(visit);

  const back = () => show(trails[tab].steps.slice(0, -1), "back");
  const restart = () => show([], "back");
  const forward = () => show([...trails[tab].steps, trails[tab].undone.at(-1) ?? 0], "step");
  const canGoOn = () => trails[tab].undone.length > 0 || tabs[tab].canGoOn();
  const goOn = () => canGoOn() && forward();
  const controls = [button("← Back", back), button("Forward →", goOn), button("Restart", restart)];
  const switches = tabs.map(({ title }, number) => button(title, () => {
    tab = number;
    show(trails[tab].steps, "step");
  }));
  const [panel, aside, toolbar] = [html("div"), html("section"), html("div", { class: "row toolbar" }, controls)];
  const rules = proof.rules.map(([name, text]) => html("p", {}, [html("b", {}, [name]), ` ${text}`]));
  const keys = "Tab and Enter choose a move, ← and → go back and forward, and Home restarts. The page's address keeps your place.";

  document.title = proof.title;
  document.body.append(
    html("h1", {}, [proof.title]),
    html("div", { class: "rules" }, rules),
    html("nav", { class: "row" }, tabs.length > 1 ? switches : []),
    html("main", {}, [html("section", {}, [toolbar, panel]), aside]),
    html("p", { class: "soft" }, [keys]),
  );

  /** @type {(wanted: number[], how: "step" | "back" | "same") => void} */
  function show(wanted, how) {
    const [trail, steps] = [trails[tab], tabs[tab].show(wanted)];
    const whole = [...trail.steps, ...trail.undone.toReversed()];
    trail.undone = steps.every((step, i) => step === whole[i]) ? whole.slice(steps.length).reverse() : [];
    trail.steps = steps;
    if (panel.firstChild !== tabs[tab].main) {
      panel.replaceChildren(tabs[tab].main);
      aside.replaceChildren(tabs[tab].aside);
    }
    aside.hidden = !aside.textContent;
    switches.forEach((it, number) => it.setAttribute("aria-pressed", String(number === tab)));
    [steps.length > 0, canGoOn(), steps.length > 0].forEach((can, i) => controls[i].setAttribute("aria-disabled", String(!can)));
    address.note({ name: tabs[tab].name, steps }, how);
  }

  /** @type {Go} */
  function go(steps) {
    show(steps, "step");
    const { top, bottom } = (panel.querySelector(".arrival, .stage") ?? panel).getBoundingClientRect();
    if ((top + bottom) / 2 < 0 || top > innerHeight - 100) toolbar.scrollIntoView();
  }

  /** @type {(place: Place) => void} */
  function visit({ name, steps }) {
    tab = Math.max(0, tabs.findIndex((it) => it.name === name));
    show(steps, "same");
  }

  const actions = new Map([["ArrowLeft", back], ["ArrowRight", goOn], ["Home", restart]]);
  addEventListener("keydown", (event) => {
    const action = actions.get(event.key);
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    action();
  });
  visit(address.place);
}

main();
