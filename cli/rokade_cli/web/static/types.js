/**
 * Places count the characters of the text.
 * @typedef {[number, number]} Span
 * @typedef {[number, number, string]} Change
 *
 * @typedef {object} Step A position, and the move that led to it.
 * @property {string} fen
 * @property {string} name
 * @property {string} uci
 * @property {Span} span
 * @property {number} depth
 * @property {number} back
 * @property {number[]} next The main continuation comes first.
 *
 * @typedef {object} Fault
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {Span} span
 * @property {?string} fen
 * @property {number[]} squares
 *
 * @typedef {object} Game
 * @property {Record<string, string>} tags
 * @property {Span} span
 * @property {Span} head Where the form writes.
 * @property {?Span} result Where it is printed.
 * @property {boolean} isTagged
 * @property {string} language
 * @property {string} variant
 * @property {string} ending
 * @property {Step[]} steps
 * @property {Fault[]} faults
 *
 * @typedef {{fault: number, label: string, changes: Change[]}} Offer
 * @typedef {{text: string, caret: number, games: Game[]}} Version
 *
 * @typedef {object} Draft One document. Its games only say how its text was last read.
 * @property {string} name
 * @property {string} text
 * @property {number} caret Decides the game and the move that are shown.
 * @property {Game[]} games
 * @property {Version[]} undo
 * @property {Version[]} redo
 */
export {};
