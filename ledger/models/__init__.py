from ledger.models.gold import Account, Cause, Entry, Transfer
from ledger.models.ratings import Period, Rating, RatingChange, Tally
from ledger.models.reputations import Acquaintance, Reputation

__all__ = [
    "Account",
    "Acquaintance",
    "Cause",
    "Entry",
    "Period",
    "Rating",
    "RatingChange",
    "Reputation",
    "Tally",
    "Transfer",
]
