"""What the user may set."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class Sizes(NamedTuple):
    neighbours: int
    hidden: int
    population: int
    generations: int
    runs: int


_DEFAULT_SIZES = {"classic": Sizes(4, 10, 100, 500, 10), "improved": Sizes(8, 24, 52, 100, 5)}


@dataclass(frozen=True)
class NetworkSettings:
    """A size that is None takes its method's default. Those of `classic` are the paper's."""

    method: str = "improved"
    fitness: str = "rmse"  # or "tradeoff"
    calibration_end: str = ""
    validation_share: float = 0.2  # of each record, where there is no `calibration_end`
    min_shared: int = 60  # calibration dates that a target and a known station must have in common
    leave_out: bool = False  # estimate the targets as if they had no record
    seed: int = 1
    neighbours: int | None = None
    hidden: int | None = None
    population: int | None = None
    generations: int | None = None
    runs: int | None = None
    crossover: float = 0.7
    mutation: float = 0.1
    bits: int = 16
    weight_limit: float = 10.0

    @property
    def is_classic(self) -> bool:
        return self.method == "classic"

    @property
    def is_shuffled(self) -> bool:
        """Whether the test days lie among the training days, as in the paper."""
        return self.is_classic and not self.calibration_end

    @property
    def sizes(self) -> Sizes:
        defaults = _DEFAULT_SIZES[self.method]._asdict()
        return Sizes(**{name: getattr(self, name) or default for name, default in defaults.items()})
