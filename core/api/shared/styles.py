"""How outputs should look, for a host that shows them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...data.stack import Header


@dataclass(frozen=True)
class RasterStyle:
    header: Header
    limits: tuple[float, float] | None  # one scale that suits all bands


@dataclass(frozen=True)
class PointStyle:
    """Classes of one column. `only` and `marked` are SQL conditions, with column names in double quotes."""

    column: str
    centre: float | None = None  # makes the classes diverge from this value
    colours: Sequence[str] = ()
    only: str = ""  # the rows to draw, where a station has several
    marked: str = ""  # rows that should not be trusted
    marked_label: str = ""
    columns: Sequence[str] = ()  # all those of the table, which a shapefile may shorten


def subject_is(subject: str) -> str:
    """The condition for one subject's rows of a table of scores."""
    quoted = subject.replace("\\", "\\\\").replace("'", "''")
    return f"\"subject\" = '{quoted}'"
