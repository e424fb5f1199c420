from collections.abc import Collection, Iterable

from accounts.models import Member
from game.chat.models import ChatLine
from game.sockets.watching import Topic, Values, Watch, members_of, stamp

LINES_FOLLOWED = 60


def followed(watches: Collection[Watch]) -> Values:
    """About a table whose chat staff follow."""
    viewers = Member.objects.filter(pk__among=members_of(watches))
    staff = {each.pk: each for each in viewers if each.has_perm("game.moderate")}
    return {
        watch: lines_stamp(lines_followed(staff[watch.member_id], watch.about))
        for watch in watches
        if watch.member_id in staff
    }


def lines_followed(staff: Member, code: str) -> list[ChatLine]:
    return ChatLine.objects.for_staff(staff).filter(table__code=code).latest_lines(LINES_FOLLOWED)


def lines_stamp(lines: Iterable[ChatLine]) -> str:
    return stamp([(line.pk, line.deleted) for line in lines])


TOPICS = {"followed": Topic(followed, every=2)}
