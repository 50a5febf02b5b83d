"""The China Meteorological Administration's tenths, codes and coordinates, whatever the columns are called."""

from __future__ import annotations

import re

from ....data.variables import Variable, named_variable
from ..names import Role, fold, is_aside, role_of
from ..records import station_column
from ..sheet import Sheet
from .editing import at_last_positions, rewritten, with_units

_STATION = re.compile(r"5\d{4}")
_WHOLE = re.compile(r"-?\d+(\.0)?")
_ESTIMATED = 100_000  # added to a height that was not surveyed


def read_cma(sheet: Sheet) -> Sheet | None:
    column = station_column(sheet)
    ids = sheet.distinct(column)[0] if column is not None else sheet.names[1:]
    if sum(bool(_STATION.fullmatch(text)) for text in ids) <= len(ids) / 2 and "32700" not in sheet.labels:
        return None
    kinds = {
        index: _kind(name) for index, name in enumerate(sheet.names) if not role_of(name)[0] and not is_aside(name)
    }
    texts = set(sheet.distinct(list(kinds))[0])
    if "32700" in texts and not any(kinds.values()) and any(map(_STATION.fullmatch, ids)):
        kinds = dict.fromkeys(kinds, Variable.PRECIPITATION)
    rain = [index for index, kind in kinds.items() if kind is Variable.PRECIPITATION]
    known = [index for index, kind in kinds.items() if kind]
    in_minutes = _has_minutes(sheet, Role.LONGITUDE, 7300, 13500) and _has_minutes(sheet, Role.LATITUDE, 300, 5400)
    cells = set(sheet.distinct(known)[0])
    coded = in_minutes or bool({"32700", "32766"} & cells)
    is_portal = bool({"stationidc", "stationidd"} & set(map(fold, sheet.names)))  # which gives mm and °C
    if not (coded or is_portal) and not any(text.startswith("999") for text in cells):
        return None
    if in_minutes:
        sheet = at_last_positions(_in_degrees_and_metres(sheet))
    sheet = rewritten(rewritten(sheet, rain, _amount), sorted(set(kinds) - set(rain)), _reading)
    in_tenths = coded and all(_WHOLE.fullmatch(text) for text in cells if text[-1:].isdigit())
    units = {sheet.names[index]: "0.1 " * in_tenths + ("mm" if index in rain else "°C") for index in known}
    return with_units(sheet, units) if in_tenths or is_portal else sheet


def _kind(name: str) -> Variable | None:
    if re.match(r"(?i)pre(_|\d|$)", name):
        return Variable.PRECIPITATION
    return Variable.TEMPERATURE if re.match(r"(?i)tem(_|$)", name) else named_variable(name)


def _reading(text: str) -> str:
    return "" if re.fullmatch(r"(32766|32744|99999[89])(\.0*)?", text) else text


def _amount(text: str) -> str:
    """32700 and 999990 are a trace. 30xxx to 32xxx and 9996xx to 9998xx are xxx of sleet, snow, or dew and frost."""
    if re.fullmatch(r"(32700|999990)(\.0*)?", text):
        return "0"
    kind = re.fullmatch(r"3[012](\d{3}(?:\.0)?)|999[678](\d\d(?:\.\d+)?)", _reading(text))
    return kind[1] or kind[2] if kind else _reading(text)


def _has_minutes(sheet: Sheet, role: Role, least: int, most: int) -> bool:
    """Whether a column is in degrees and minutes run together, as 11945 for 119°45'."""
    texts = [text for text in sheet.distinct(sheet.roles[role])[0] if text] if role in sheet.roles else []
    return bool(texts) and all(_WHOLE.fullmatch(text) and least <= float(text) <= most for text in texts)


def _in_degrees_and_metres(sheet: Sheet) -> Sheet:
    def degrees(text: str) -> str:
        return text and f"{float(text) // 100 + float(text) % 100 / 60:.6f}"

    def metres(text: str) -> str:
        if not _WHOLE.fullmatch(text):
            return text
        return f"{(float(text) - _ESTIMATED * (float(text) > 0.9 * _ESTIMATED)) / 10:.1f}"

    for role in (Role.LONGITUDE, Role.LATITUDE):
        sheet = rewritten(sheet, sheet.roles[role], degrees)
    height = sheet.find(Role.ELEVATION)
    # Tables that went through a spreadsheet may have the height in metres already.
    if height is not None and not any(re.search(r"\.\d*[1-9]", text) for text in sheet.distinct(height)[0]):
        sheet = rewritten(sheet, height, metres)
    sheet.work.info("{name}: positions are read as degrees and minutes, as the CMA writes them.", name=sheet.name)
    return sheet
