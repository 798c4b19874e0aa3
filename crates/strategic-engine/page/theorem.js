// A `theorem` proof: the start, and the theorem that says who wins there.
/* exported showTheorem */

/**
 * @param {Proof} proof
 * @param {Theorem} theorem
 * @returns {void}
 */
function showTheorem(proof, { picture, statement }) {
  document.body.append(html("main", {}, [html("section", {}, [drawPicture(proof, picture), html("p", {}, [statement])])]));
}
