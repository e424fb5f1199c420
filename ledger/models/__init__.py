from ledger.models.gold import Account, Cause, Entry, Transfer
from ledger.models.ratings import Rating, RatingChange
from ledger.models.tallies import Period, Tally

__all__ = ["Account", "Cause", "Entry", "Period", "Rating", "RatingChange", "Tally", "Transfer"]
