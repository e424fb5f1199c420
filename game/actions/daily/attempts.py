from accounts.models import Member
from game.actions.clocks import schedule
from game.actions.tables import arranged, lobby
from game.engine import daily
from game.models import Occasion, Status, Table
from game.models.daily import DailyMatch
from game.wording.refusals import RefusedError, TableReason


def play(member: Member, match: DailyMatch) -> Table:
    """The table of the member's one try, where they now sit unless it is over.

    A try that was cancelled is not the member's doing, so they begin it again.
    """
    if member.is_guest and not match.is_over:
        raise RefusedError(TableReason.GUEST_NO_DAILY)
    earlier = Table.objects.filter(
        match__daily_attempt__in=match.attempts.not_cancelled().filter(member=member)
    )
    table = lobby.changing_seats(member, lambda: earlier.first() or _begin(member, match))
    return arranged.take_up(member, table) if table.status == Status.PLAYING else table


def _begin(member: Member, match: DailyMatch) -> Table:
    table = arranged.start_table(
        {daily.SEAT: member},
        occasion=Occasion.DAILY,
        occasion_url=match.get_absolute_url(),
        deals=match.deals,
        mode=match.mode,
        length=daily.LENGTH,
    )
    assert table.match is not None
    match.attempts.update_or_create(member=member, defaults={"match": table.match})
    if not (match.expert_json or match.is_over):
        schedule.tend_daily()
    return table
