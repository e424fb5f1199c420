from game.engine.records.record import Record
from game.engine.records.referee import Verdict
from game.management.records_command import EXITS, RecordsCommand


class Command(RecordsCommand):
    help = f"Replay match records through the rules, and print one line of JSON for each. {EXITS}"

    def describe(self, record: Record, verdict: Verdict) -> Verdict:
        return verdict
