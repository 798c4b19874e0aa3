// The proof, as the engine writes it into the page. Numbers that may pass 2^53 are strings.

/**
 * A position. Just one kind's fields are present.
 * @typedef {object} Drawing
 * @property {string[]} [heaps]
 * @property {number} [row] How many skittles stood at first.
 * @property {[number, number][]} [runs] The first skittle and the length of each run that stands.
 * @property {number} [graph] A place in `graphs`.
 * @property {string} [left] For each vertex, `.` if it is left.
 * @property {string} [colours] For each vertex, `X` or `O` if it is coloured, `x` or `o` if only that side may colour it.
 * @property {Branch[]} [branches]
 * @property {string[]} [pieces]
 * @property {string[]} [board]
 * @property {string[]} [marks]
 * @property {string[]} [rack]
 * @property {string} [text]
 * @property {Drawing[]} [sum]
 * @property {number} [operand] The game of a sequence that is in play, from 1.
 * @property {Drawing} [of] Its position.
 */

/** @typedef {[number, number, string, boolean]} Branch An edge in Hackenbush: its ends, its colour, and whether it stands. */
/** @typedef {[Drawing | null, string | null]} Picture A drawing and its caption. */
/** @typedef {{labels: string[], edges: [number, number][]}} Graph */

/**
 * A list for each field of a strategy's entries. They are in preorder, and entry 0 is the start.
 * @typedef {object} Strategy
 * @property {string} roles
 * @property {string} owner
 * @property {boolean} proverStarts
 * @property {string[]} label The move that reaches each.
 * @property {number[]} end The entry after its last descendant.
 * @property {number[]} node The entry whose moves are made from its position.
 * @property {number[]} picture
 * @property {Record<number, string>} results How the plays end, unless that depends on their points.
 * @property {string[]} [gain] What S gains by each move, with the score if it ends the game.
 */

/** @typedef {[number, string, number]} Part Its picture, its nimber, and its entry or 0. */
/** @typedef {[string, string, Part[]]} Witness A move, the nimber that it reaches, and its parts. */

/**
 * The same for the facts of a `nimbers` proof.
 * @typedef {object} Facts
 * @property {string[]} label
 * @property {number[]} end
 * @property {number[]} picture
 * @property {string[]} nimber
 * @property {(string | null)[]} refuted The move that shows the part not to have that nimber.
 * @property {Witness[][]} witnesses
 * @property {boolean} has Whether the start has its nimber. Otherwise the proof is that it has not.
 * @property {Part[]} parts Those of the start.
 * @property {string[]} heaps
 */

/** @typedef {{picture: number, statement: string}} Theorem The start, and what the theorem says. */

/**
 * @typedef {object} Proof
 * @property {string} title
 * @property {Strategy[]} [strategies]
 * @property {Facts} [facts]
 * @property {Theorem} [theorem]
 * @property {Picture[]} pictures
 * @property {Graph[]} graphs
 */

/**
 * What a page does for the keys, and when its link changes.
 * @typedef {{back(): void, forward(): void, restart(): void, restore(): void}} Controls
 */
