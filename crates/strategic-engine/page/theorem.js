// A `theorem` or a `values` proof: the start, and a paragraph on why the claim holds there.
/* exported showTheorem */

/**
 * @param {Proof} proof
 * @param {Theorem} theorem
 * @returns {void}
 */
function showTheorem(proof, { picture, statement }) {
  document.body.append(html("main", {}, [html("section", {}, [drawPicture(proof, picture), html("p", {}, [statement])])]));
}
