from game.models.chat import ChatLine
from game.models.matches import Match, Move
from game.models.notices import Notice
from game.models.players import Player
from game.models.pulses import Pulse, Vitals
from game.models.reports import Complaint, Ground, Report, Verdict
from game.models.reviews import Review
from game.models.tables import BotLevel, Kind, Queue, Seat, Status, Table

__all__ = [
    "BotLevel",
    "ChatLine",
    "Complaint",
    "Ground",
    "Kind",
    "Match",
    "Move",
    "Notice",
    "Player",
    "Pulse",
    "Queue",
    "Report",
    "Review",
    "Seat",
    "Status",
    "Table",
    "Verdict",
    "Vitals",
]
