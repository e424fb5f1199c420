/**
 * What the replay's page brings, as game/updates/replay.py builds it.
 *
 * @import {DealView, SheetRow} from "../table/types.js"
 *
 * @typedef {{seat: number, move: string, source: "member" | "bot" | "clock"}} MoveMade
 *
 * @typedef {object} Position
 * @property {MoveMade | null} after
 * @property {DealView["phase"]} phase
 * @property {number[]} to_move
 * @property {string | null} trump
 * @property {number} calls How many so far, as with the next two.
 * @property {number} plays
 * @property {number} tricks
 *
 * @typedef {object} DealReplay
 * @property {string[][]} hands
 * @property {Position[]} positions
 * @property {DealView} end
 * @property {SheetRow} row
 * @property {number[]} totals
 *
 * @typedef {{deal: number, move: number}} Place A deal from 0, and how many of its moves are made.
 * @typedef {"move" | "trick" | "deal"} Stride
 */

export {};
