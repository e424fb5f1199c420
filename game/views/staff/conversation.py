from accounts.models import Member
from game.models import ChatLine, KeptLine, Report, Seat
from game.models.evidence import around_report


def conversation(staff: Member, report: Report) -> list[ChatLine | KeptLine]:
    """With the lines of a deleted account back in their places."""
    said = around_report(ChatLine.objects.for_staff(staff), report)
    kept = list(report.kept_lines.all())
    if any(line.aside for line in kept) and Seat.objects.filter(member=staff).exists():
        kept = [line for line in kept if not line.aside]  # A spectator may speak of their hands.
    in_order = {line.pk: line for line in said} | {line.number: line for line in kept}
    return [in_order[number] for number in sorted(in_order)]
