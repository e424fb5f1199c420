from game.models.chat import ChatLine
from game.models.clubs import Club, Evening, Membership
from game.models.daily import Attempt, DailyMatch, DealCount, WeekScore
from game.models.days import Day
from game.models.evidence import KeptLine
from game.models.matches import Match, Move
from game.models.notices import Notice
from game.models.players import Player
from game.models.pulses import Pulse, Vitals
from game.models.reports import Complaint, Ground, Report, Verdict
from game.models.reviews import Review
from game.models.rings import Inspection, Ring, Screening
from game.models.shared_deals import Answer, SharedDeals
from game.models.tables import BotLevel, Kind, Occasion, Queue, Seat, Status, Table
from game.models.tournaments import Entrant, Round, RoundTable, Tournament

__all__ = [
    "Answer",
    "Attempt",
    "BotLevel",
    "ChatLine",
    "Club",
    "Complaint",
    "DailyMatch",
    "Day",
    "DealCount",
    "Entrant",
    "Evening",
    "Ground",
    "Inspection",
    "KeptLine",
    "Kind",
    "Match",
    "Membership",
    "Move",
    "Notice",
    "Occasion",
    "Player",
    "Pulse",
    "Queue",
    "Report",
    "Review",
    "Ring",
    "Round",
    "RoundTable",
    "Screening",
    "Seat",
    "SharedDeals",
    "Status",
    "Table",
    "Tournament",
    "Verdict",
    "Vitals",
    "WeekScore",
]
