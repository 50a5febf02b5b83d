"""The units of a download from NOAA's Climate Data Online."""

from __future__ import annotations

import re

from ..names import Role
from ..sheet import Sheet
from .editing import UNKNOWN_UNIT

_VARIABLES = ("T(MAX|MIN|AVG|OBS)", "PRCP", "SNOW|SNWD")


def ghcn_units(sheet: Sheet) -> dict[str, str]:
    """The files state none, but each system has its own decimals: 0.01 in and 1 °F, 0.1 mm and 0.1 °C, or none."""

    def cells(heading: str) -> list[str]:
        columns = [index for index, name in enumerate(sheet.names) if re.fullmatch(heading, name.upper())]
        return [text for text in sheet.distinct(columns)[0] if re.fullmatch(r"(?!-?9999)-?\d+([.,]\d+)?", text)]

    def decimals(texts: list[str]) -> int:
        return max((len(re.sub(r"^-?\d+[.,]?", "", text)) for text in texts), default=-1)

    heat, rain = map(cells, _VARIABLES[:2])
    daily = any(len(text) > 7 for text in sheet.sample(sheet.roles.get(Role.DATE, 0)))
    whole_degrees = all(re.fullmatch(r"-?\d+([.,]0+)?", text) for text in heat)
    units = (UNKNOWN_UNIT,) * 3
    if decimals(rain) == 2 and (whole_degrees or not daily):
        units = ("°F", "in", "in")
    elif (daily and not whole_degrees and decimals(rain) < 2) or (decimals(rain) == 1 and len(rain) > 5):
        units = ("°C", "mm", "mm")
    elif daily and decimals(heat + rain) <= 0 and (len(rain) > 5 or any(abs(int(text)) > 135 for text in heat)):
        units = ("0.1 °C", "0.1 mm", "mm")  # inches have decimals, and no air is as hot as 135 °F
    return dict(zip(_VARIABLES, units))
