/**
 * The frames that the server sends (see docs/clients/protocol.md), and the page's own state.
 *
 * @typedef {[seat: number, card: string]} SeatCard
 * @typedef {[seat: number, bid: number | null]} SeatCall
 *
 * @typedef {object} DealView
 * @property {"bid" | "trump" | "bury" | "play" | "done"} phase
 * @property {number} dealer
 * @property {number[]} to_move
 * @property {number | null} chooser
 * @property {boolean} sealed
 * @property {SeatCall[]} calls
 * @property {(number | null)[]} bids
 * @property {number | null} declarer
 * @property {string | null} trump
 * @property {SeatCard[]} plays
 * @property {SeatCard[]} trick
 * @property {SeatCard[]} last_trick
 * @property {number[]} winners
 * @property {number[]} tricks_won
 * @property {number[]} hand_sizes
 * @property {number | null} open_hand
 * @property {Record<string, string[]>} seen_hands
 * @property {number} kitty_left
 * @property {string[]} kitty
 * @property {string[]} buried
 * @property {number} to_bury
 * @property {boolean} can_claim
 * @property {number | null} claimed_by
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {Record<string, string>} forbidden
 *
 * @typedef {object} SheetRow
 * @property {number | null} declarer
 * @property {string | null} trump
 * @property {(number | null)[]} bids
 * @property {number[]} tricks
 * @property {number[]} points
 * @property {number | null} surrendered_by
 * @property {number[]} left
 * @property {boolean} forced
 *
 * @typedef {object} PlayerView
 * @property {"member" | "bot" | "stand_in" | "left"} control
 * @property {boolean} away
 * @property {boolean} connected
 * @property {number} timeouts
 * @property {boolean} deserted
 * @property {number | null} takeover_in
 * @property {{ends_in: number, turn: number, extra: number} | null} clock
 *
 * @typedef {object} ShuffleView
 * @property {string[]} commitments
 * @property {number[]} bots
 * @property {boolean} wants_salt
 * @property {string[] | null} salts
 * @property {string[]} secrets
 * @property {boolean} withheld
 *
 * @typedef {object} MatchView
 * @property {number | null} seat
 * @property {string} step
 * @property {"waiting" | DealView["phase"] | "finished"} phase
 * @property {{length: number}} terms
 * @property {number} seats
 * @property {number[][]} sides
 * @property {number} hand_size
 * @property {boolean} pair_points_shared
 * @property {boolean} paused
 * @property {boolean} unwatched
 * @property {"slow" | "normal" | "fast"} pace
 * @property {{clock: boolean, can_undo: boolean, takebacks: number} | null} practice
 * @property {PlayerView[]} players
 * @property {ShuffleView} shuffle
 * @property {number | null} next_deal_in
 * @property {number} deal_index
 * @property {DealView | null} deal
 * @property {SheetRow[]} sheet
 * @property {(string | null)[][]} minuses For each row of the sheet, by seat.
 * @property {number[][]} running_totals
 * @property {number[]} totals
 * @property {number[]} forfeits
 * @property {{places: number[], forfeits: number[]} | null} standings
 * @property {{points: number[], forfeits: boolean, forfeiting: number[], minuses: (string | null)[]} | null} surrender
 *
 * @typedef {{value: number, provisional: boolean, change: number | null, counted: boolean | null}} RatingView
 *
 * @typedef {object} Occupant
 * @property {string | null} name
 * @property {boolean} wants_rematch
 * @property {boolean} absent
 * @property {boolean} would_wait
 * @property {boolean} signing_up
 * @property {string | null} avatar
 * @property {RatingView | null} rating
 *
 * @typedef {object} MatchLabel
 * @property {string} code
 * @property {(string | null)[]} names
 * @property {(string | null)[]} avatars
 * @property {string} url
 * @property {string} record_url
 * @property {boolean} cancelled
 * @property {(number | null)[]} gold
 * @property {(RatingView | null)[]} ratings
 * @property {boolean} helped
 *
 * @typedef {object} TableView
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "closed"} status
 * @property {number} stake
 * @property {boolean} rated
 * @property {boolean} bots_allowed
 * @property {(Occupant | null)[]} seats
 * @property {number | null} host
 * @property {MatchLabel | null} match
 * @property {number | null} bots_offered_in
 * @property {number | null} rematch_closes_in
 * @property {boolean} new_partners
 * @property {number | null} starts_in
 * @property {number[]} on_offer
 * @property {string[]} next_up
 * @property {string | null} moved_to
 * @property {boolean} calls_back
 * @property {number | null} awaited_stake
 * @property {number | null} call_ends_in
 *
 * @typedef {object} ChatLine
 * @property {number} id
 * @property {"text" | "emoji" | "phrase" | "event"} kind
 * @property {string | null} name
 * @property {number | null} seat
 * @property {string} text
 * @property {boolean} aside
 * @property {boolean} own
 *
 * @typedef {Record<string, "mute" | "block">} Blocks By name.
 * @typedef {{id: number, kind: string, message: string}} Notice
 *
 * @typedef {object} ChatFrame
 * @property {"chat"} type
 * @property {ChatLine[]} lines
 * @property {number[]} deleted
 * @property {boolean} whole
 * @property {Blocks | null} blocks
 *
 * @typedef {object} TableFrame
 * @property {"table"} type
 * @property {number | null} seat
 * @property {boolean} barred
 * @property {boolean} next_up
 * @property {TableView} table
 * @property {boolean} left
 * @property {number | null} played
 * @property {number | null} gold
 *
 * @typedef {{type: "match", match: string, version: number, view: MatchView}} MatchFrame
 * @typedef {{type: "refused", reason: string, message: string, request: string | null}} RefusedFrame
 * @typedef {{type: "done", request: string}} DoneFrame
 * @typedef {{type: "sanctions", notices: Notice[], announcement: string, paused: boolean}} SanctionsFrame
 * @typedef {{suit: string, tricks: number, cards: string[]}} SuitTricks
 * @typedef {{why?: string, effect?: string, cards?: string[], tricks?: SuitTricks[], lesson?: string}} Why
 * @typedef {{move: string | null, further?: string[], shownSuit?: string} & Why} Advice The page adds `shownSuit`.
 * @typedef {{type: "hint", match: string, step: string} & Advice} HintFrame
 * @typedef {{type: "seated", table: string, occasion: string}} SeatedFrame
 * @typedef {{type: "changed", topic: string, value: string}} ChangedFrame
 * @typedef {ChatFrame | DoneFrame | SanctionsFrame} TalkFrame
 * @typedef {TableFrame | MatchFrame | RefusedFrame | HintFrame | SeatedFrame | ChangedFrame | TalkFrame | {type: "ping"} | {type: "inbox"}} Frame
 *
 * @typedef {object} Setup What the page itself brings.
 * @property {[TableFrame] | [TableFrame, MatchFrame]} frames
 * @property {boolean} [hasFriends]
 * @property {string[]} [befriended] Friends, and those asked from this page. Not for a guest.
 * @property {"public" | "private" | "practice" | "replay" | "lesson"} kind
 * @property {"" | "daily" | "challenge" | "tournament"} competition
 * @property {string} competitionUrl
 * @property {boolean} partners
 * @property {boolean} quick
 * @property {boolean} spectators
 * @property {Record<string, string>} reasons
 * @property {number} silenceLimit
 * @property {number} trickPause
 * @property {string[]} botNames
 * @property {string} fairnessUrl
 * @property {string} rulesUrl
 * @property {string} nil What that bid promises, and what it is worth.
 * @property {Record<string, {label: string, sentence: string}>} minuses
 * @property {string[]} [resultNotes] Addresses, whose `CODE` stands for the match's.
 * @property {string} [signUpUrl] Only for a guest.
 * @property {ChatSetup} chat
 *
 * @typedef {object} ChatSetup
 * @property {number} longest
 * @property {string} tooLong
 * @property {string[]} emojis
 * @property {Record<string, string>} phrases
 * @property {Record<string, string>} grounds
 * @property {string} profileUrl Its `NAME` stands for a member's.
 *
 * @typedef {object} Chat
 * @property {ChatLine[]} lines
 * @property {Blocks} blocks
 * @property {Notice[]} notices
 * @property {Map<number, {line: ChatLine, until: number}>} bubbles By seat.
 * @property {number | null} readUpTo Null until the history has come.
 * @property {string | null} sending Typed and sent, and not yet answered.
 *
 * @typedef {object} SeenDeal
 * @property {string | null} secret Null until the deal has ended.
 * @property {number[]} dealers More than one, if the server changed its story.
 * @property {string[]} cards Each after whose it may be: `2TS`, or with the kitty `2KTS`.
 * @property {boolean} seenToEnd
 *
 * @typedef {object} Evidence What this browser noted of a match's shuffles.
 * @property {string} match
 * @property {number | null} seat
 * @property {number} seats
 * @property {number} handSize
 * @property {string[]} commitments
 * @property {number[]} bots
 * @property {string | null} salt Its own, if it was asked for one.
 * @property {string[] | null} salts
 * @property {"late" | "restarted" | null} doubt
 * @property {SeenDeal[]} deals
 *
 * @typedef {"secret" | "salt" | "bot-salt" | "dealer" | "cards"} Mismatch
 * @typedef {"insecure" | "no-salt" | "newcomer" | "late" | "restarted" | "missed"} Doubt
 * @typedef {"fair" | Mismatch | Doubt} Finding
 *
 * @typedef {"hint" | "undo" | "coach"} Help
 * @typedef {{seat: number, name: string}} Removal
 * @typedef {{member: string, line: number | null}} Subject Whom to report or stop hearing.
 * @typedef {"menu" | "notes" | "last-trick" | "chat"} Panel At most one is open.
 *
 * @typedef {object} State
 * @property {Setup} setup
 * @property {TableFrame} room
 * @property {number} roomAt When it came; its durations count from then.
 * @property {MatchFrame | null} match
 * @property {number} matchAt
 * @property {{step: string, move: string, automatic?: true} | null} pending Sent, and not yet answered.
 * @property {number} trickShownUntil
 * @property {boolean} offline
 * @property {boolean} lostSeat
 * @property {boolean} tableMovedOn Without the viewer, who still has the last result on screen.
 * @property {string | null} lifted The card that one more tap will play.
 * @property {string | null} ahead The card to play when the turn comes.
 * @property {Panel | null} panel
 * @property {Help | "leave" | "surrender" | "start" | "fairness" | "rules" | Removal | Subject | null} confirming
 * @property {Finding[]} findings For each deal that has ended.
 * @property {HintFrame | null} hint For the position on the table.
 * @property {Chat} chat
 */

export {};
