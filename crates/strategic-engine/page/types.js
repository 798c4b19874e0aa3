// The proof, as the engine writes it into the page. A text, a shape, a change or a move is named by its
// place in the gallery's list of them. Text 0 is empty.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {[number, number]} Point */

/** @typedef {[[string, Attributes] | null, Attributes, number]} Look Its element, its text's attributes, and its layer. */
/** @typedef {[number, Point, number | null, number]} Shape Its look, its place, the spot that it is part of, and its text. */
/** @typedef {[Point, number[], number[]]} Change The new size, the shapes that go, and those that come. */
/** @typedef {[number[], number[]]} Gesture The spots to click, and the shapes that show the move. */

/**
 * @typedef {object} Move
 * @property {number} label
 * @property {number} gloss What it does, if its label does not say.
 * @property {number} hint What to click.
 * @property {number} change
 * @property {Gesture[]} gestures
 * @property {boolean} [isOrdered] Whether the spots must be clicked in their order.
 * @property {boolean} [rearranges] Whether its marks do not fit the picture after it.
 * @property {[number, number]} [trace] A shape that it leaves, for as long as the second is there.
 */

/**
 * @typedef {object} Gallery
 * @property {Attributes} shared The attributes of every picture.
 * @property {Look[]} looks
 * @property {Shape[]} shapes
 * @property {Change[]} changes
 * @property {Move[]} moves
 * @property {string[]} texts
 */

/**
 * A list for each field of a strategy's entries. They are in preorder, and entry 0 is the start.
 * @typedef {object} Strategy
 * @property {string} roles
 * @property {string} owner
 * @property {boolean} proverStarts
 * @property {number[]} move The move that reaches each.
 * @property {number[]} below The number of its descendants.
 * @property {number[]} see One more than the entry whose moves are made from its position, or 0 for itself.
 * @property {number[]} result How a play ends there, unless that depends on its points.
 * @property {string[]} [gain] What S gains by each move, with the score if it ends the game. It may pass 2^53.
 */

/**
 * A part: the change to it from its claim's picture, its worth, the claim that proves that, how that claim
 * is used, and what to say on arriving there.
 * @typedef {[number, number, number | null, number, number]} Card
 */
/** @typedef {[number | null, number, Card[]]} Row A move, what it reaches, and the parts that it leaves. */
/** @typedef {[number, Row[]]} Group A heading and its rows. */
/** @typedef {[number, number, number, Group[]]} Claim The change to its picture from the start's, what it says, and why. */

/**
 * @typedef {object} Proof
 * @property {string} title
 * @property {[string, string][]} rules Each name, with its rules.
 * @property {number} start The change to the start's picture from an empty one.
 * @property {Strategy[]} strategies
 * @property {Claim[]} claims
 * @property {string} terms
 * @property {string[]} notes
 */

/**
 * One side of the page. What it shows depends only on a list of steps from its start.
 * @typedef {object} Tab
 * @property {string} name What the address calls it.
 * @property {string} title
 * @property {HTMLElement} main What goes under the controls.
 * @property {HTMLElement} aside
 * @property {(steps: number[]) => number[]} show It gives the steps as far as they can be taken.
 * @property {() => boolean} canGoOn Whether Forward has a step to take, when none was taken back.
 */

/** @typedef {(steps: number[]) => void} Go Shows other steps, as the reader's own choice. */
