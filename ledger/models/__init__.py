from ledger.models.gold import Account, Cause, Entry, Transfer
from ledger.models.ratings import Rating, RatingChange
from ledger.models.reputations import Acquaintance, Reputation
from ledger.models.tallies import Period, Tally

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
