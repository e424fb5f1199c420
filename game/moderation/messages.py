"""Reports that come through a table's socket."""

from game.moderation.actions import reports
from game.moderation.models import Ground
from game.sockets.messages import FeatureRequest, Sender, require_one_of


class ReportLine(FeatureRequest, frozen=True, tag="report_line"):
    line: int
    ground: str

    def __post_init__(self) -> None:
        require_one_of(self.ground, Ground.values)

    def carry_out(self, sender: Sender) -> None:
        reports.report_line(sender.member, sender.table_id, self.line, self.ground)


class ReportPlayer(FeatureRequest, frozen=True, tag="report_player"):
    name: str
    ground: str

    def __post_init__(self) -> None:
        require_one_of(self.ground, Ground.values)

    def carry_out(self, sender: Sender) -> None:
        reports.report_player(sender.member, sender.table_id, self.name, self.ground)
