"""What a contest showed."""

from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean, stdev
from typing import Self

from msgspec import UNSET, Struct, UnsetType

from game.arena.rounds import Round

Z_95 = NormalDist().inv_cdf(0.975)


class Report(Struct, frozen=True):
    deals: int
    margin: float
    ci95: float | None  # half the interval's width; a single deal has none
    contracts: int
    contracts_made: int
    decisions: int
    cpu_ms: float
    cpu_ms_max: float
    # In matches: the share that the candidate won, with a tie for first place split.
    matches_won: float | UnsetType = UNSET
    matches_won_ci95: float | UnsetType | None = UNSET

    @classmethod
    def of(cls, rounds: Iterable[Round], length: int | None) -> Self:
        margins: list[float] = []
        wins: list[float] = []
        contracts: list[bool] = []
        cpu_seconds: list[float] = []
        for outcomes in rounds:
            # The plays of a round share its cards, so they are one sample.
            margins.append(fmean(outcome.margin for outcome in outcomes))
            wins.append(fmean(outcome.win for outcome in outcomes))
            for outcome in outcomes:
                cpu_seconds += outcome.cpu_seconds
                contracts += outcome.contracts_made
        return cls(
            deals=len(margins) * (length or 1),
            margin=round(fmean(margins), 3) or 0.0,  # never -0.0
            ci95=_ci95(margins),
            contracts=len(contracts),
            contracts_made=sum(contracts),
            decisions=len(cpu_seconds),
            cpu_ms=round(1000 * fmean(cpu_seconds), 3),
            cpu_ms_max=round(1000 * max(cpu_seconds), 3),
            matches_won=round(fmean(wins), 3) if length else UNSET,
            matches_won_ci95=_ci95(wins) if length else UNSET,
        )

    def __str__(self) -> str:
        interval = "" if self.ci95 is None else f", ci95 ±{self.ci95:.2f}"
        lines = [
            f"deals      {self.deals}, each played from every seat",
            f"margin     {self.margin:+.2f} points a deal{interval}",
            f"contracts  {self.contracts_made} made of {self.contracts}",
            f"cpu_ms     {self.cpu_ms:.2f} a decision, at most {self.cpu_ms_max:.2f}",
        ]
        if self.matches_won is not UNSET:
            doubt = self.matches_won_ci95
            interval = f", ci95 ±{doubt:.1%}" if isinstance(doubt, float) else ""
            lines.append(f"matches    {self.matches_won:.1%} won{interval}")
        return "\n".join(lines)


def _ci95(samples: Sequence[float]) -> float | None:
    return round(Z_95 * stdev(samples) / len(samples) ** 0.5, 3) if len(samples) > 1 else None
