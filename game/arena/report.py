"""What a contest showed."""

from collections.abc import Iterable
from statistics import NormalDist, fmean, stdev
from typing import Self

from msgspec import Struct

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

    @classmethod
    def of(cls, rounds: Iterable[Round]) -> Self:
        margins: list[float] = []
        contracts: list[bool] = []
        cpu_seconds: list[float] = []
        for outcomes in rounds:
            # The four plays of a deal share its cards, so they are one sample and not four.
            margins.append(fmean(outcome.margin for outcome in outcomes))
            for outcome in outcomes:
                cpu_seconds += outcome.cpu_seconds
                if outcome.contract_made is not None:
                    contracts.append(outcome.contract_made)
        deals = len(margins)
        return cls(
            deals=deals,
            margin=round(fmean(margins), 3) or 0.0,  # never -0.0
            ci95=round(Z_95 * stdev(margins) / deals**0.5, 3) if deals > 1 else None,
            contracts=len(contracts),
            contracts_made=sum(contracts),
            decisions=len(cpu_seconds),
            cpu_ms=round(1000 * fmean(cpu_seconds), 3),
            cpu_ms_max=round(1000 * max(cpu_seconds), 3),
        )

    def __str__(self) -> str:
        interval = "" if self.ci95 is None else f", ci95 ±{self.ci95:.2f}"
        return (
            f"deals      {self.deals}, each played four times\n"
            f"margin     {self.margin:+.2f} points a deal{interval}\n"
            f"contracts  {self.contracts_made} made of {self.contracts}\n"
            f"cpu_ms     {self.cpu_ms:.2f} a decision, at most {self.cpu_ms_max:.2f}"
        )
