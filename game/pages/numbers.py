"""Every number that the pages' sentences quote, under the name of its placeholder."""

from collections.abc import Iterable
from functools import cache

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.actions import guests
from accounts.models.former import NAME_HELD_FOR, RECORD_KEPT_FOR
from game import features
from game.engine import bidding, scoring
from game.engine.cards import DECK
from game.engine.games import Gommeli, Ihaleli, KozMaca, Speed
from game.engine.live.clock import TURN_AT_SPEED, Millis, Timing
from game.engine.live.players import MISSED_TURNS_UNTIL_AWAY
from game.engine.match import DEFAULT_LENGTH, LENGTHS, PRACTICE_LENGTH
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS, SITE_PERCENT, STAKES
from game.inbox.models import KEPT_FOR
from game.tables.models import GOLD_START_WITHIN, MOST_UNFINISHED, QUICK_START_WITHIN
from ledger import amounts, relations, skill
from ledger.templatetags.numbers import grouped, signed

GOLD_STAKES = tuple(filter(None, STAKES))


def seconds(duration: Millis) -> str:
    return f"{duration / 1000:g}"


def _one_of(choices: Iterable[int]) -> str:
    return get_text_list(list(map(str, choices)), _("or"))


@cache
def _of_features() -> dict[str, int]:
    given = (getattr(faq, "NUMBERS", {}) for faq in features.modules("faq"))
    return {name: number for each in given for name, number in each.items()}


def numbers() -> dict[str, int | str]:
    """Written as the active language writes them."""
    timing, auction, own_bids = Timing.of(Speed.LONG), Ihaleli().bidding, KozMaca().bidding
    in_pairs, for_three = Ihaleli(partners=True).bidding, Gommeli().bidding
    house = KozMaca.option_choices()
    return {
        **_of_features(),
        "players": Ihaleli.seats,
        "deck_size": len(DECK),
        "hand_size": Ihaleli.hand_size,
        "gommeli_players": Gommeli.seats,
        "gommeli_hand_size": Gommeli.hand_size,
        "kitty_size": Gommeli.kitty_size,
        "lengths": _one_of(LENGTHS),
        "default_length": DEFAULT_LENGTH,
        "guest_days": guests.KEPT_FOR.days,
        "name_days": NAME_HELD_FOR.days,
        "record_days": RECORD_KEPT_FOR.days,
        "practice_length": PRACTICE_LENGTH,
        # Bids and points
        "lowest_auction_bid": auction.lowest,
        "lowest_sealed_bid": own_bids.lowest,
        "highest_bid": auction.highest,
        "forced_contract": auction.forced,
        "pairs_lowest_bid": in_pairs.lowest,
        "pairs_forced_contract": in_pairs.forced,
        "gommeli_lowest_bid": for_three.lowest,
        "gommeli_highest_bid": for_three.highest,
        "gommeli_forced_contract": for_three.forced,
        "lowest_house_bid": min(house["lowest_bid"]),
        "overtrick_limits": _one_of(filter(None, house["overtrick_limit"])),
        "per_trick": scoring.PER_TRICK,
        "no_trick": signed(scoring.NO_TRICK),
        "nil_made": signed(scoring.NIL_MADE),
        "nil_missed": signed(scoring.missed(bidding.NIL)),
        # Clocks
        **{f"{speed}_seconds": seconds(turn) for speed, turn in TURN_AT_SPEED.items()},
        "away_seconds": seconds(timing.away_turn),
        "takeover_seconds": seconds(timing.takeover),
        "unwatched_minutes": timing.unwatched_wait // 60_000,
        "most_unfinished": MOST_UNFINISHED,
        "quick_start_seconds": QUICK_START_WITHIN.seconds,
        "gold_start_seconds": GOLD_START_WITHIN.seconds,
        "turns_until_away": MISSED_TURNS_UNTIL_AWAY,
        "timeout_bid": str(own_bids.timeout_bid),
        "inbox_days": KEPT_FOR.days,
        # Gold and ratings
        "lowest_stake": grouped(min(GOLD_STAKES)),
        "highest_stake": grouped(max(GOLD_STAKES)),
        "highest_bot_stake": grouped(HIGHEST_STAKE_WITH_BOTS),
        "site_percent": SITE_PERCENT,
        "welcome_gold": grouped(amounts.WELCOME),
        "daily_gold": grouped(amounts.DAILY),
        "daily_fills_up_to": grouped(amounts.DAILY_FILLS_UP_TO),
        "starting_rating": skill.STARTING_RATING,
        "bot_rating": skill.BOT_RATING,
        "provisional_matches": skill.PROVISIONAL_MATCHES,
        "people_to_meet": relations.PEOPLE_TO_MEET,
        "established_to_meet": relations.ESTABLISHED_TO_MEET,
        "founders": relations.FOUNDERS,
        "matches_apart": relations.MATCHES_APART,
        "most_lift": relations.MOST_LIFT,
        "daily_gold_from_bots": grouped(relations.DAILY_GOLD_FROM_BOTS),
    }
