"""The arguments that the two workflows for climate indices share."""

from dataclasses import dataclass
from typing import Annotated, Literal, Optional

from ...indices.calculation import BIOCLIM, SPI, IndexRequest
from ...indices.definitions import INDICES
from .arguments import Between, Year
from .workflow import Group

IndexName = Literal[(*INDICES, SPI, BIOCLIM)]  # type: ignore[valid-type]


@dataclass
class IndexOptions(Group):
    """How an index is worked out.

    Args:
        threshold: In mm or °C. `days_above` and `days_below` need it, and it replaces the usual one of others.
        period: `auto` is the year, and the month for `spi`.
        start_month: The first month of the year or season. By default, January or December.
        spi_months: How many months `spi` sums.
        reference_start, reference_end: The years for percentiles, `spi` and normals. By default, all.
    """

    threshold: Optional[float] = None
    period: Literal["auto", "year", "season", "month", "day"] = "auto"
    start_month: Annotated[Optional[int], Between(1, 12)] = None
    spi_months: Annotated[int, Between(1, 72)] = 3
    reference_start: Year = None
    reference_end: Year = None

    def request(self, index: str) -> IndexRequest:
        first, last = (f"{year:04d}" if year else "" for year in (self.reference_start, self.reference_end))
        return IndexRequest(index, self.threshold, self.period, self.start_month, self.spi_months, first, last)
