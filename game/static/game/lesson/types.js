/**
 * What the server sends for a lesson (see game/lessons/scenes.py).
 *
 * @typedef {import("../table/types.js").MatchView} MatchView
 *
 * @typedef {object} Scene
 * @property {MatchView[]} views To show one after another.
 * @property {MatchView[]} rest Likewise, but a whole trick at a time.
 * @property {string} words
 * @property {string[]} mark The cards that the words speak of.
 *
 * @typedef {{right: boolean, reply: Scene, question: Scene | null}} Outcome
 */

export {};
