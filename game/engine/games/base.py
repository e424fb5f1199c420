"""What every game says of itself, and what holds where it says nothing."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from itertools import product
from typing import ClassVar, Self, get_args

from msgspec import Struct
from msgspec.structs import asdict, fields

from game.engine.bidding import NIL, Bidding
from game.engine.cards import Suit
from game.engine.play import PlayRules
from game.engine.scoring import Minus, Tally
from game.engine.seats import BySeat, Seat, Side

Value = bool | int  # of an option


class Speed(StrEnum):
    LONG = "long"  # the only one with extra time
    CALM = "calm"
    NORMAL = "normal"
    FAST = "fast"


class Game(Struct, frozen=True, tag_field="variant", forbid_unknown_fields=True):
    """A game's fields are its options, named as in records. Each is a `bool` or a `Literal`."""

    seats: ClassVar[int]
    hand_size: ClassVar[int]
    prizes: ClassVar[tuple[int, ...]]  # by place, in stakes, before the site's share of the first
    speeds: ClassVar[tuple[Speed, ...]]  # that a host may choose; the first is the default

    kitty_size: ClassVar[int] = 0
    fixed_trump: ClassVar[Suit | None] = None
    allows_surrender: ClassVar[bool] = False
    # A record names these options always, and the others only where they differ from the default.
    always_recorded: ClassVar[tuple[str, ...]] = ()

    @property
    def bidding(self) -> Bidding:
        raise NotImplementedError

    @property
    def play(self) -> PlayRules:
        raise NotImplementedError

    def points(self, seat: Seat, tally: Tally) -> int:
        raise NotImplementedError

    def why_minus(self, seat: Seat, tally: Tally) -> Minus:
        """Asked only of a seat that has lost points."""
        if tally.bids[seat] == NIL:
            return Minus.NIL_BROKEN
        has_bid = tally.bids[seat] is not None or tally.declarer in self.side_of(seat)
        return Minus.SHORT if has_bid else Minus.NO_TRICK

    def points_after_leaving(self, points: int) -> int:
        """For the deal in which a seat leaves."""
        return 0

    @property
    def partners(self) -> bool:
        return False

    @property
    def pair_points_shared(self) -> bool:
        """Whether both partners show their pair's points, which then count once."""
        return False

    @property
    def blind(self) -> bool:
        """Whether the declarer buries before taking the kitty."""
        return False

    @property
    def overtrick_limit(self) -> int:
        """So many tricks over a bid miss it. 0 is no limit."""
        return 0

    def laid_open(self, declarer: Seat) -> Seat | None:
        """The seat whose hand everyone sees during the play."""
        return None

    def offers(self, option: str) -> bool:
        """Whether a host chooses this option. `partners` comes with the mode."""
        return option in self.__struct_fields__ and option != "partners"

    # The rest follows from the above.

    @property
    def every_seat(self) -> range:
        return range(self.seats)

    def after(self, seat: Seat, steps: int = 1) -> Seat:
        return (seat + steps) % self.seats

    def opposite(self, seat: Seat) -> Seat:
        return self.after(seat, self.seats // 2)

    def side_of(self, seat: Seat) -> Side:
        return tuple(sorted((seat, self.opposite(seat)))) if self.partners else (seat,)

    @property
    def sides(self) -> tuple[Side, ...]:
        return _sides(self)

    @property
    def variant(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def mode(self) -> str:
        """What players take for a game of its own: it has its tables, its rating and its board."""
        return f"{self.variant}-partners" if self.partners else self.variant

    @property
    def options(self) -> dict[str, Value]:
        """As a record names them."""
        always = {name: getattr(self, name) for name in self.always_recorded}
        return always | self._changed()

    @property
    def house_rules(self) -> dict[str, Value]:
        """The options that a host has changed."""
        return {name: value for name, value in self._changed().items() if self.offers(name)}

    def _changed(self) -> dict[str, Value]:
        usual = asdict(type(self)())
        return {name: value for name, value in asdict(self).items() if value != usual[name]}

    @classmethod
    def option_choices(cls) -> dict[str, tuple[Value, ...]]:
        """The values that each option allows, with its default first."""
        return {
            option.name: get_args(option.type) or (option.default, not option.default)
            for option in fields(cls)
        }

    @classmethod
    def under_every_option(cls) -> Iterator[Self]:
        """Without those that differ only in an option that does nothing there."""
        for values in product(*cls.option_choices().values()):
            game = cls(*values)
            if game._changed().keys() <= {*game.house_rules, "partners"}:
                yield game


@lru_cache(maxsize=8192)  # Every view has them.
def minuses(game: Game, tally: Tally, points: BySeat[int]) -> BySeat[Minus | None]:
    """It takes the points as given, so it explains a stored result without scoring it again."""
    return tuple(game.why_minus(s, tally) if points[s] < 0 else None for s in game.every_seat)


@cache
def _sides(game: Game) -> tuple[Side, ...]:
    return tuple(dict.fromkeys(map(game.side_of, game.every_seat)))
