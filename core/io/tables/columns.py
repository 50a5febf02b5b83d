"""Accounts for every column. A heading proposes a role, and the cells must bear it out."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ...data.calendars import day_number
from ..date_text import parse_stamp
from .names import DATE_PARTS, POSITIONS, VALUE, Role, are_variables, clean_id, is_aside, is_variable, role_of, words_of
from .sheet import Sheet

Roles = dict[Role, int]

_CLOCK = re.compile(r"(?i)\d\d?:\d\d(:\d\d)?( ?[ap]m)?|\d\d:?(\d\d)? ?(UTC|GMT|Z)")
_PAIRS = ((Role.LONGITUDE, Role.LATITUDE), (Role.X, Role.Y))


def accounted(sheet: Sheet) -> Sheet:
    """With its roles, its columns of values, and whether those are stations."""
    given, roles = _given_roles(sheet), headed_roles(sheet)
    spare = _settle_dates(sheet, roles, Role.DATE in given)
    for role in (Role.VARIABLE, Role.UNIT):
        if role in roles and not (sheet.is_wordy(roles[role]) or _is_fixed(sheet, roles[role])):
            del roles[role]
    sheet = replace(sheet, roles=roles)
    if sheet.date_columns and sheet.date_columns[0] > 0 and not given and _counts_rows(sheet, 0):
        spare.add(0)
    if Role.STATION not in given:
        _settle_station(sheet, roles, spare)
    for role, field in sheet.options.fields.items():
        if field and role in roles and role not in given:
            facts = {"name": sheet.name, "given": field, "column": sheet.names[roles[role]]}
            sheet.work.warn("{name} has no column '{given}', so {column} is used.", **facts)
    if sheet.date_columns and Role.STATION not in roles:
        # Beside the dates of a wide table, Nome and East are stations.
        placed = any(all(role in roles and _is_fixed(sheet, roles[role]) for role in pair) for pair in _PAIRS)
        names = {Role.NAME, *(role for role in POSITIONS if not placed or not _is_fixed(sheet, roles.get(role)))}
        kept = {role: column for role, column in roles.items() if role in given or role not in names}
        columns = [column for column in _others(sheet, kept, spare) if not _is_bookkeeping(sheet, column)]
        headings = [sheet.names[column] for column in columns if not sheet.is_wordy(column)]
        if len(headings) > 1 and not are_variables(headings):
            return replace(sheet, roles=kept, values=tuple(columns), is_wide=True)
    if sheet.date_columns and Role.ELEVATION in roles and _is_predictor(sheet, roles[Role.ELEVATION]):
        del roles[Role.ELEVATION]
    values = [column for column in _others(sheet, roles, spare) if _may_measure(sheet, column)]
    return replace(sheet, values=tuple(values), is_wide=False)


def headed_roles(sheet: Sheet) -> Roles:
    """The column that the user named for each role, or else the one with the most usual heading."""
    roles = _given_roles(sheet)
    usual = [(*role_of(name), index) for index, name in enumerate(sheet.names) if index not in roles.values()]
    for role, _, index in sorted(usual, key=lambda entry: entry[1]):
        if role is Role.STATION and Role.NAME not in roles and _gives_names(sheet, roles.get(role), index):
            roles[Role.NAME] = roles.pop(role)
        if role is not None:
            roles.setdefault(role, index)
    return roles


def _given_roles(sheet: Sheet) -> Roles:
    fields = {role: (field, *field.split(",")) for role, field in sheet.options.fields.items() if field}
    found = ((role, sheet.named(text)) for role, texts in fields.items() for text in reversed(texts))
    return {role: column for role, column in found if column is not None}


def _gives_names(sheet: Sheet, words: int | None, column: int) -> bool:
    """Whether the column `words`, though headed like ids, only gives names to the ids in `column`."""
    if words is None or sheet.options.id_field or re.search(r"\d", "".join(sheet.sample(words))):
        return False
    ids = sheet.distinct(column)[0]
    return len(ids) == len(sheet.distinct(words)[0]) and bool(re.search(r"\d", "".join(ids)))


def _settle_dates(sheet: Sheet, roles: Roles, is_given: bool) -> set[int]:
    """Leaves the roles that date the rows, and gives the columns that only repeat the date."""
    whole = roles[Role.DATE] if is_given else _whole_dates(sheet, roles)
    parts = {role: roles.pop(role) for role in (Role.DATE, *DATE_PARTS) if role in roles}
    fitting = {role: column for role, column in parts.items() if column != whole and _fits(sheet, role, column)}
    calendar = {role: column for role, column in fitting.items() if role not in (Role.HOUR, Role.MINUTE)}
    spare = set()
    # Unix time is UTC, and the year, month and day beside it are the local date.
    stated = [fitting[role] for role in DATE_PARTS if role in fitting]
    is_count = whole is not None and all(re.fullmatch(r"-?\d{9,13}(\.0*)?", text) for text in sheet.sample(whole))
    if whole is not None and is_count and not is_given and sheet.count(stated) >= max(2, sheet.count([whole])):
        spare, whole = {whole}, None
    if whole is not None:
        calendar = {role: column for role, column in calendar.items() if _repeats_date(sheet, whole, column)}
        roles[Role.DATE] = whole
    roles |= calendar
    dates = replace(sheet, roles=roles).date_columns
    for column in range(len(sheet.names)) if whole is not None or Role.DAY in roles or len(dates) > 1 else ():
        is_headed = role_of(sheet.names[column])[0] in (Role.DATE, Role.HOUR)
        if column in dates or column in spare or not (is_headed or _is_clock(sheet, column)):
            continue
        if _is_clock(sheet, column) or (_fits(sheet, Role.HOUR, column) and _divides(sheet, dates, column)):
            roles[Role.HOUR] = column if is_headed else roles.get(Role.HOUR, column)
    # After the hour, "min" may still be a minimum.
    hour, minute = roles.get(Role.HOUR), fitting.get(Role.MINUTE, 0)
    if hour == minute - 1 and (len(sheet.names[minute]) > 3 or _divides(sheet, [*dates, minute - 1], minute)):
        roles[Role.MINUTE] = minute
    return spare


def _whole_dates(sheet: Sheet, roles: Roles) -> int | None:
    """By heading, or else by content."""
    headed = [roles[role] for role in (Role.DATE, Role.DAY, Role.MONTH) if role in roles]
    shares = [_share_of_dates(sheet, column) for column in headed]
    if max(shares, default=0) > 0.5:
        return headed[int(np.argmax(shares))]
    for index, name in enumerate(sheet.names[:8]):
        # A station may be called 2014 or 20140430, so digits alone count as dates only in the first column.
        is_free = role_of(name)[0] is None and (Role.YEAR not in roles or index == 0)
        if is_free and _share_of_dates(sheet, index, (6, 8) if index == 0 and Role.YEAR not in roles else ()) > 0.8:
            return index
    column = None if Role.YEAR in roles else roles.get(Role.DATE)
    return None if column is None or sheet.names[column].lower() == "data" else column


def _share_of_dates(sheet: Sheet, column: int, digits: tuple[int, ...] | None = None) -> float:
    """If `digits` is given, a plain number counts only if it has that many."""
    texts = sample = sheet.sample(column)
    if digits is not None:
        texts = [text for text in texts if not re.fullmatch(r"[-+]?\d*[.,]?\d*", text)]
        texts += [text for text in sample if text.isdigit() and len(text) in digits]
    return sum(bool(parse_stamp(text, sheet.options.date_order).year) for text in texts) / max(1, len(sample))


def _fits(sheet: Sheet, role: Role, column: int) -> bool:
    """A column headed mm, dd or hr may as well hold rain, wind direction or humidity."""
    if role not in DATE_PARTS or (role is Role.YEAR and len(sheet.names[column]) > 2):
        return role in DATE_PARTS
    has_months = role is not Role.DAY or any(role_of(name)[0] is Role.MONTH for name in sheet.names)
    least, most = DATE_PARTS[role if has_months else Role.DAY_OF_YEAR]
    texts = [clean_id(text) for text in sheet.sample(column) if re.fullmatch(r"[-\d.,]+", text)]
    if role is Role.HOUR and all(re.fullmatch(r"0|[012]?\d?[0-5]\d|\d", text) for text in texts):
        most = 2400 if max(map(int, texts), default=0) > 100 else most
    fair = sum(text.isdecimal() and least <= int(text) <= most for text in texts)
    return fair >= (0.9 if len(sheet.names[column]) <= 3 else 0.5) * len(texts)


def _repeats_date(sheet: Sheet, whole: int, column: int) -> bool:
    """Whether a column gives the year, month or day of the date beside it."""
    agreements = []
    for date, part in sheet.codes[:: max(1, len(sheet) // 40), [whole, column]].tolist():
        year, month, day = parse_stamp(sheet.labels[date], sheet.options.date_order)[:3]
        ordinal = day_number(year, month, day) - day_number(year, 1, 0)
        agreements.append(clean_id(sheet.labels[part]).lstrip("0") in map(str, (year, month, day, ordinal)))
    return bool(np.mean(agreements) > 0.6)


def _is_clock(sheet: Sheet, column: int) -> bool:
    first = sheet.labels[sheet.codes[0, column]]
    return bool(_CLOCK.fullmatch(first)) and bool(sheet.codes[:, column].all() or role_of(sheet.names[column])[0])


def _divides(sheet: Sheet, keys: list[int], column: int) -> bool:
    """Whether a column tells apart rows of one date, or is the same throughout."""
    return _is_fixed(sheet, column) or sheet.count([*keys, column]) > sheet.count(keys)


def _is_fixed(sheet: Sheet, column: int | None) -> bool:
    """The same in several rows, and not as a dry or idle station is."""
    if column is None or len(sheet) < 2 or (sheet.codes[:, column] != sheet.codes[0, column]).any():
        return False
    return bool(re.match(r"(?!-9{2,}(\.[09]*)?$).*[1-9]", sheet.labels[sheet.codes[0, column]]))


def _counts_rows(sheet: Sheet, column: int) -> bool:
    first = [sheet.labels[code] for code in sheet.codes[:4, column]]
    counts = first in (["0", "1", "2", "3"], ["1", "2", "3", "4"]) and Role.NAME not in sheet.roles
    return counts and sheet.count([column]) == sheet.count(sheet.date_columns) == len(sheet)


def _settle_station(sheet: Sheet, roles: Roles, spare: set[int]) -> None:
    """The column headed like ids or names, if it holds such. Else the first that tells the rows apart."""
    dates = sheet.date_columns
    headed = [column for column in (roles.pop(Role.STATION, None), roles.get(Role.NAME)) if column is not None]
    keys = [*dates, *([roles[Role.VARIABLE]] if Role.VARIABLE in roles else [])]
    for column in headed:
        if column not in (*dates, *spare) and (not dates or _holds_ids(sheet, column, keys)):
            roles[Role.STATION] = column
            return
    for column in _others(sheet, roles, spare)[:12]:
        name = sheet.names[column]
        may_be = sheet.is_wordy(column) or (column < min(dates, default=0) and _is_whole(sheet, column))
        if not may_be or is_aside(name) or is_variable(name) or role_of(name)[0] or not sheet.codes[:, column].all():
            continue
        if sheet.count([*keys, column]) > max(sheet.count(keys), 0.9 * len(sheet)):
            names_variables = Role.VARIABLE not in roles and all(map(is_variable, sheet.sample(column)))
            roles[Role.VARIABLE if names_variables else Role.STATION] = column
            return


def _holds_ids(sheet: Sheet, column: int, keys: list[int]) -> bool:
    if sheet.is_wordy(column):
        return True
    if not _is_whole(sheet, column):
        return sheet.count([*keys, column]) > 1.1 * sheet.count(keys)
    others = [sheet.names[other] for other in _others(sheet, sheet.roles, {column})]
    is_long = sheet.names[column].islower() or all(is_variable(name) or name.lower() == VALUE for name in others)
    return column < min(keys) or is_long or _divides(sheet, keys, column)


def _is_whole(sheet: Sheet, column: int) -> bool:
    texts = sheet.sample(column)
    return bool(texts) and not any(re.fullmatch(r"-.*|\d*[.,]\d+", clean_id(text)) for text in texts)


def _others(sheet: Sheet, roles: Roles, spare: set[int]) -> list[int]:
    taken = {*roles.values(), *spare}
    return [column for column, name in enumerate(sheet.names) if name and column not in taken]


def _is_bookkeeping(sheet: Sheet, column: int) -> bool:
    """In a wide table: a row's number before its date, or a flag that is named after another column."""
    name = sheet.names[column]
    if not is_aside(name):
        return False
    words = set(words_of(name))
    return column < min(sheet.date_columns) or any(set() < set(words_of(other)) < words for other in sheet.names)


def _is_predictor(sheet: Sheet, column: int) -> bool:
    """Among predictors z is the geopotential. A station's height hardly changes."""
    station = [sheet.roles[Role.STATION]] if Role.STATION in sheet.roles else []
    return sheet.count([*station, column]) > sheet.count(station) * (1.5 if len(sheet.names[column]) == 1 else 4)


def _may_measure(sheet: Sheet, column: int) -> bool:
    name = sheet.names[column]
    role = role_of(name)[0]
    if role is Role.ELEVATION:
        return bool(sheet.date_columns) and _is_predictor(sheet, column)
    is_short = role in (*DATE_PARTS, Role.DATE) and len(name) <= 2
    return not is_aside(name) and (role in (None, Role.MINUTE) or is_short or name.lower() == "data")
