/**
 * All that the Play page asks of the world. server.js answers through the JSON API, and
 * published/backend.js from data in the page. Requests and answers are those of the API.
 *
 * @import { Board } from "../common/board.js"
 * @import { BoardRef } from "../common/links.js"
 *
 * @typedef {{board: string, accepted: string[], played: string[], free_chain: boolean}} GameRequest
 *
 * @typedef {object} State
 * @property {string[]} chain
 * @property {string} missing
 * @property {string | null} next_letter
 * @property {number} characters
 * @property {boolean} is_solved
 * @property {string | null} refusal
 *
 * @typedef {object} Hint
 * @property {number} level
 * @property {string} text
 * @property {boolean} is_last
 * @property {number | null} words_left
 * @property {string | null} outline
 * @property {string | null} prefix
 * @property {number | null} familiar_words_left
 * @property {string | null} note
 *
 * @typedef {{title: string | null, message: string, characters: number, share_text: string}} Rating
 *
 * @typedef {object} Review
 * @property {number} length
 * @property {boolean} bridges
 * @property {string | null} solutions
 * @property {string[] | null} shortest
 * @property {string[] | null} most_familiar
 * @property {string[] | null} reference
 * @property {string[] | null} [best] A solution of any length, where none of this one is named.
 *
 * @typedef {object} Referee
 * @property {Ask<{word?: string}, State>} play
 * @property {Ask<{draft: string}, {fault: string | null}>} check
 * @property {Ask<{level: number, familiar: boolean}, Hint>} hint
 * @property {Ask<{hints: number, date: string | null}, Rating>} rate
 * @property {Ask<{}, Review>} review
 *
 * @typedef {object} Boards
 * @property {(ref: BoardRef, signal: AbortSignal) => Promise<Board>} open
 * @property {(ref: BoardRef) => boolean} has
 * @property {(doubles: boolean) => {first?: string, last: string} | null} days The archive's span.
 * @property {(doubles: boolean) => BoardRef | null} home The board to open if none is named.
 * @property {(ref: BoardRef) => string | null} link Null if the page has no address to give.
 * @property {boolean} isPublic Whether its links work for people who do not run wordlace.
 * @property {boolean} isOneBoard
 * @property {{name: string, about: string, code: string | null, href: string}[]} puzzles
 *   What is on offer besides daily boards.
 * @property {(difficulty: string, doubles: boolean, signal: AbortSignal) => Promise<Board>} [make]
 * @property {(board: Board, signal: AbortSignal) => Promise<string>} [download]
 *   Saves a file that anyone can play, and returns a message.
 *
 * @typedef {Referee & Boards} Backend
 */

/**
 * @template Fields, Answer
 * @typedef {(request: GameRequest & Fields, signal: AbortSignal) => Promise<Answer>} Ask
 */

export {};
