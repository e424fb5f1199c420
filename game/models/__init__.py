from game.models.matches import Match, Move
from game.models.players import Player
from game.models.sweep import Sweep
from game.models.tables import Kind, Mode, Seat, Status, Table

__all__ = ["Kind", "Match", "Mode", "Move", "Player", "Seat", "Status", "Sweep", "Table"]
