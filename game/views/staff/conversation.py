from accounts.models import Member
from game.models import ChatLine, Report
from game.models.chat import ChatLineQuerySet

LINES_BEFORE = 6
LINES_AFTER = 3


def around_line(staff: Member, line: ChatLine) -> list[ChatLine]:
    """What members said; the table's own lines would crowd it out."""
    said = _said_at(staff, line.table_id)
    later = said.filter(pk__gt=line.pk).select_related("member").order_by("pk")[:LINES_AFTER]
    return [*said.filter(pk__lte=line.pk).latest_lines(LINES_BEFORE + 1), *later]


def around_report(staff: Member, report: Report) -> list[ChatLine]:
    if report.line:
        return around_line(staff, report.line)
    if report.table_id:
        return _said_at(staff, report.table_id).latest_lines(LINES_BEFORE + LINES_AFTER)
    return (
        ChatLine.objects.for_staff(staff).filter(member=report.subject).latest_lines(LINES_BEFORE)
    )


def _said_at(staff: Member, table_id: int) -> ChatLineQuerySet:
    return ChatLine.objects.for_staff(staff).filter(table=table_id, member__isnull=False)
