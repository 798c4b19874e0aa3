// Reads the proof, and hands the keys and the link to the view that suits it.

/** @returns {void} */
function main() {
  /** @type {Proof} */
  const proof = JSON.parse(document.getElementById("proof")?.textContent ?? "");
  document.title = proof.title;
  document.body.append(html("h1", {}, [proof.title]));
  if (proof.theorem) return showTheorem(proof, proof.theorem);
  const controls = proof.facts ? showFacts(proof, proof.facts) : showStrategies(proof, proof.strategies ?? []);
  const keys = new Map([["ArrowLeft", controls.back], ["ArrowRight", controls.forward], ["Home", controls.restart]]);
  addEventListener("keydown", (event) => {
    const action = keys.get(event.key);
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    action();
  });
  addEventListener("hashchange", controls.restore);
  controls.restore();
}

main();
