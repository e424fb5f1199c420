from django.conf import settings
from django.core.management.base import CommandError

from game import bots
from game.engine.records.positions import positions
from game.engine.records.record import Record
from game.engine.records.referee import Verdict
from game.management.records_command import EXITS, UNREADABLE, RecordsCommand
from game.skill import judge


class Command(RecordsCommand):
    help = f"Print each seat's skill, par and points, as one line of JSON for each record. {EXITS}"

    def describe(self, record: Record, verdict: Verdict) -> object:
        """Par and points are those of the deals that are done."""
        *_, (*_, match) = positions(record)
        seats: list[dict[str, float | None]] = [
            {"skill": None, "par": None, "points": points} for points in match.totals
        ]
        if judge.can_judge(record.terms.game):
            try:
                bots.warm_up(settings.CACHE_DIR)  # Only now, so that a bad file is refused at once.
            except bots.NotReadyError as error:
                raise CommandError(error, returncode=UNREADABLE) from None
            for seat, par in enumerate(judge.par(record, deals=len(match.sheet))):
                seats[seat] |= {"skill": judge.judge_seat(record, seat).figure, "par": round(par)}
        return {"seats": seats}
