"""A result as a few lines for a chat. They name no card, no bid and no deal's points."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import SiteSettings
from game.models import Attempt
from game.views.daily.spread import Spread
from ledger.templatetags.numbers import grouped, signed

AHEAD, LEVEL, BEHIND = "🟩", "🟨", "🟥"


def share_text(attempt: Attempt, deals: list[Spread], url: str) -> str:
    match, points = attempt.daily, attempt.points
    assert points is not None
    result = [_("%(points)s points") % {"points": signed(points)}]
    if attempt.has_rank:
        rank = {"rank": grouped(match.field.rank(points)), "size": grouped(match.field.size)}
        result.append(_("rank %(rank)s / %(size)s") % rank)
    if attempt.streak > 1:
        streak = ngettext("%(days)s day in a row", "%(days)s days in a row", attempt.streak)
        result.append("🔥 " + streak % {"days": attempt.streak})
    squares = "".join(
        _square(deal.points, deal.expert) for deal in deals if deal.expert is not None
    )
    lines = [
        f"{SiteSettings.cached().name} · {_('Daily match')} · {date_format(match.day, 'j F')}",
        f"{match.get_mode_display()}: {' · '.join(result)}",
        squares and _("Against the expert: %(squares)s") % {"squares": squares},
        url,
    ]
    return "\n".join(filter(None, lines))


def _square(own: int, expert: int) -> str:
    return LEVEL if own == expert else AHEAD if own > expert else BEHIND
