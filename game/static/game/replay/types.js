/**
 * What the replay's page brings, as game/matches/views.py builds it.
 *
 * @import {DealView, MatchView, SheetRow} from "../table/types.js"
 *
 * @typedef {"member" | "partner" | "bot" | "clock" | "claim"} Source
 * @typedef {{seat: number, move: string, source: Source}} MoveMade
 *
 * @typedef {object} Position
 * @property {MoveMade | null} after
 * @property {DealView["phase"]} phase
 * @property {number[]} to_move
 * @property {string | null} trump
 * @property {number} calls How many so far, as with the next three.
 * @property {number} buried
 * @property {number} plays
 * @property {number} tricks
 * @property {number} kitty_left
 * @property {number | null} open_hand
 * @property {number[]} forfeits
 *
 * @typedef {object} DealReplay
 * @property {string[][]} hands
 * @property {string[]} kitty
 * @property {Position[]} positions
 * @property {DealView} end
 * @property {SheetRow} row
 * @property {number[]} totals
 *
 * @typedef {object} Note A mistake in the viewer's review, at the place before it.
 * @property {number} deal
 * @property {number} move
 * @property {string} made
 * @property {string} better
 * @property {string[]} advised The expert's cards.
 * @property {string} why
 * @property {string} effect
 * @property {string[]} cards Those that `why` speaks of.
 * @property {string | null} lesson
 *
 * @typedef {object} Replay
 * @property {MatchView} ending A spectator's last view, for what never changed.
 * @property {DealReplay[]} deals
 * @property {number} seat The viewer's own, or else the first.
 * @property {Note[]} [notes]
 *
 * @typedef {{deal: number, move: number}} Place A deal from 0, and how many of its moves are made.
 * @typedef {"move" | "trick" | "deal"} Stride
 */

export {};
