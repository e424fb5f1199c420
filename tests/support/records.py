"""A small fair record, and ways to change it."""

from game.engine import shuffle
from game.engine.deal import Deal
from game.engine.games import Ihaleli

SECRET = "00" * 31 + "01"
SALTS = ["a" * 32, "", "", "b" * 32]
HANDS = [list(hand) for hand in shuffle.shuffled(Ihaleli(), SECRET, SALTS).hands]
DEAL = {"dealer": 0, "commitment": shuffle.commitment(SECRET), "secret": SECRET, "hands": HANDS}
RECORD = {
    "format": 1,
    "variant": "ihaleli",
    "stake": 100,
    "bots": [1, 2],
    "salts": SALTS,
    "names": ["Çağrı [{", None, None, "İpek"],
    "deals": [{**DEAL, "moves": [[1, "pass"], [2, "pass"], [3, "pass"], [0, "bid 12"]]}],
}


def record(deal=(), **changes):
    return {**RECORD, "deals": [{**RECORD["deals"][0], **dict(deal)}], **changes}


def whole_deal():
    deal, moves = Deal.begin(Ihaleli(), 0, HANDS), []
    while deal.to_move:
        seat = deal.to_move[0]
        move = deal.legal_moves(seat)[0]
        moves.append([seat, str(move)])
        deal = deal.apply(seat, move)
    return {**DEAL, "moves": moves}
