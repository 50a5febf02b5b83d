"""A table with a header, whose columns are found by name and read as text or numbers."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Callable

import numpy as np

from ...text import DownscalingError, listing, tr
from ...work import Work
from .cells import EMPTY, distinct
from .names import DATE_PARTS, POSITIONS, Role, fold, role_of, split_unit
from .numbers import Parsed, decimal_marks, find_codes, parse_numbers
from .options import Options

_LABELLED_NUMBER = re.compile(r"([^\W\d]+)[ :=]+([-+]?\d+(?:[.,]\d+)?(?: ?°)?(?: ?[NSEW]\b)?)")


@dataclass(frozen=True, eq=False)
class Sheet:
    """The cell at `[row, column]` is `labels[codes[row, column]]`, and comes from row `lines[row]` of the file."""

    name: str
    names: tuple[str, ...]
    labels: list[str]
    codes: np.ndarray
    lines: np.ndarray
    options: Options = field(default_factory=Options)
    work: Work = field(default_factory=Work)
    separator: str = ""
    above: tuple[tuple[str, ...], ...] = ()  # the rows above the header
    units: dict[str, str] = field(default_factory=dict)  # by column name, where a row of units or the service says
    crs: str = ""  # of a layer's own positions
    title: str = ""  # the station's, where the file's name is not
    edits: tuple[tuple[str, str], ...] = ()  # a heading, and what was done to its values
    # As `columns.accounted` finds them.
    roles: dict[Role, int] = field(default_factory=dict)
    values: tuple[int, ...] = ()
    is_wide: bool = False  # whether those columns are stations

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: np.ndarray) -> Sheet:
        if rows.dtype == bool and rows.all():
            return self
        return replace(self, codes=self.codes[rows], lines=self.lines[rows])

    def named(self, text: str) -> int | None:
        """The column of that name, written exactly, or apart from case, punctuation and unit."""
        for simplify in (str.strip, str.casefold, fold, lambda name: fold(split_unit(name)[0])):
            found = [index for index, name in enumerate(self.names) if simplify(name) == simplify(text)]
            if len(found) == 1 and simplify(text):
                return found[0]
        return None

    def column(self, text: str) -> int:
        index = self.named(text)
        if index is None:
            raise DownscalingError(
                "{name} has no single column '{column}'. Its columns are {columns}.",
                name=self.name,
                column=text,
                columns=listing(self.names, 20),
            )
        return index

    @property
    def date_columns(self) -> list[int]:
        """Every column that has to do with the date."""
        is_dated = {Role.DATE, Role.YEAR, Role.MONTH} & set(self.roles)
        return [self.roles[role] for role in (Role.DATE, *DATE_PARTS) if role in self.roles and is_dated]

    @property
    def lone_id(self) -> str:
        """Of a table's only station."""
        return self.said(Role.STATION) or self.said(Role.NAME) or self.title or PurePath(self.name).stem

    @property
    def preamble(self) -> list[str]:
        return [" ".join(filter(None, row)).lstrip("#% ") for row in self.above]

    def is_wordy(self, column: int) -> bool:
        texts = self.sample(column)
        return bool(texts) and parse_numbers(texts, missing=self.options.missing).unreadable.mean() > 0.5

    def count(self, columns: Sequence[int]) -> int:
        """How many different rows these columns have."""
        rows, size = np.zeros(len(self), np.int64), 1
        for column in columns:
            used, which = distinct(self.codes[:, column], len(self.labels))
            kinds, rows = distinct(rows.astype(np.int64) * len(used) + which, size * len(used))
            size = len(kinds)
        return size

    def with_column(self, name: str, texts: Sequence[str]) -> Sheet:
        """The texts repeat down the rows."""
        codes = np.column_stack([self.codes, len(self.labels) + np.arange(len(self), dtype=np.int32) % len(texts)])
        return replace(self, names=(*self.names, name), labels=[*self.labels, *texts], codes=codes)

    def rewritten(self, column: int, change: Callable[[str], str]) -> Sheet:
        old, inverse = self.distinct(column)
        if (new := list(map(change, old))) == old:
            return self
        codes = self.codes.copy()
        codes[:, column] = np.where(np.array(new, object) == "", EMPTY, len(self.labels) + np.arange(len(new)))[inverse]
        return replace(self, labels=[*self.labels, *new], codes=codes)

    def recoded(self, column: int, decode: Callable[[str], str]) -> Sheet:
        """Rewritten, with a note for whoever reads that column."""
        changes = [f"{old} → {decode(old) or tr('no value')}" for old in self.distinct(column)[0] if decode(old) != old]
        edits = [(self.names[column], tr("codes are decoded ({codes})", codes=listing(changes, 3)))] if changes else []
        return replace(self.rewritten(column, decode), edits=(*self.edits, *edits))

    def sample(self, column: int) -> list[str]:
        """The filled cells of some rows from all over the table."""
        return [self.labels[code] for code in self.codes[:: max(1, len(self) // 40), column].tolist() if code]

    def said(self, role: Role) -> str:
        """What a line such as `Latitude: 48.02` above the header says."""
        for row, line in zip(self.above, self.preamble):
            cells = [cell for cell in row if cell]
            key, *rest = re.split(r"\s*[:=]\s*", cells[0], maxsplit=1) if cells else [""]
            rest = [cell for cell in (*rest, *cells[1:]) if cell]
            places = {role_of(word)[0]: number for word, number in _LABELLED_NUMBER.findall(line) if len(word) > 2}
            if Role.LATITUDE in places and Role.LONGITUDE in places:
                if role in POSITIONS and role in places:
                    return places[role]
            elif role_of(key)[0] is role and (len(rest) == 1 or (rest and self.separator == " ")):
                return " ".join(rest)
        return ""

    def distinct(self, columns: int | Sequence[int]) -> tuple[list[str], np.ndarray]:
        """The texts that occur, and which of them each cell holds."""
        used, inverse = distinct(
            self.codes[:, columns if isinstance(columns, int) else list(columns)], len(self.labels)
        )
        return list(map(self.labels.__getitem__, used.tolist())), inverse

    def texts(self, column: int) -> np.ndarray:
        texts, inverse = self.distinct(column)
        return np.array(texts, object)[inverse]

    def ids(self, column: int) -> np.ndarray:
        texts, inverse = self.distinct(column)
        return np.array(list(map(clean_id, texts)), object)[inverse]

    def parse(self, columns: Sequence[int]) -> Block:
        texts, inverse = self.distinct(list(columns))
        return Block(self, list(columns), parse_numbers(texts, self._mark(texts), self.options.missing), inverse)

    def without_codes(
        self, values: np.ndarray, more: Sequence[float] = (), ordinary: tuple[float, float] = (0, 0)
    ) -> np.ndarray:
        coded, doubtful = find_codes(values, more, ordinary)
        for code in doubtful:
            self.work.warn(
                "In {name}, {code:g} is read as a value. If it means no value, add it to MISSING.",
                name=self.name,
                code=code,
            )
        if not coded.any():
            return values
        codes = listing(f"{code:g}" for code in np.unique(values[coded]))
        self.work.changed(
            "In {name}, {codes} is taken to mean no value ({count} times).",
            name=self.name,
            codes=codes,
            count=int(coded.sum()),
        )
        if values[coded].max() > 0:
            self.work.warn("In {name}, {codes} is taken to mean no value.", name=self.name, codes=codes)
        return np.where(coded, np.nan, values)

    def _mark(self, texts: list[str]) -> str:
        """The decimal mark that these texts prove, or else the rest of the table. Empty if nothing settles it."""
        if self.options.decimal:
            return "," if self.options.decimal == "comma" else "."
        marks = decimal_marks(texts)
        if not self.separator:
            # Numbers that are stored as such always have a point, so only texts beside them leave a doubt.
            if marks:
                return "." if "." in marks else ","
            return "" if "," in "".join(texts) or self._marks == {","} else "."
        marks = marks or self._marks
        if marks:
            return "".join(marks) if len(marks) == 1 else ""
        # Beside semicolons, 1.234 among whole numbers is as likely a thousand.
        thousands = self.separator == ";" and any(len(text) > 1 and text.isdigit() for text in texts)
        return "." if self.separator == "," or not (thousands or "," in "".join(texts)) else ""

    @cached_property
    def _marks(self) -> set[str]:
        return decimal_marks(self.labels)


@dataclass(frozen=True, eq=False)
class Block:
    """Some columns of a sheet, read as numbers."""

    sheet: Sheet
    columns: list[int]
    parsed: Parsed
    inverse: np.ndarray

    @property
    def headings(self) -> list[str]:
        return [self.sheet.names[index] for index in self.columns]

    def is_numeric(self) -> np.ndarray:
        """For each column, whether it is not mostly words."""
        if not self.parsed.unreadable.any():
            return np.ones(len(self.columns), bool)
        numbers = (np.isfinite(self.parsed.values) | self.parsed.ambiguous)[self.inverse].sum(axis=0)
        return self.parsed.unreadable[self.inverse].sum(axis=0) <= numbers

    def keep(self, which: np.ndarray | Sequence[int]) -> Block:
        return replace(self, columns=np.array(self.columns, int)[which].tolist(), inverse=self.inverse[:, which])

    def strict(self) -> np.ndarray:
        """The values, if every cell is a number or means no value."""
        if cell := self._first(self.parsed.unreadable):
            raise DownscalingError(
                "{name}, row {row}, column {column}: '{text}' is not a number. "
                "Correct it or, if it means no value, add it to MISSING.",
                **cell,
            )
        if cell := self._first(self.parsed.ambiguous):
            raise DownscalingError(
                "{name}, row {row}, column {column}: '{text}' could have decimals or thousands. "
                "Set DECIMAL to point or comma.",
                **cell,
            )
        return self.parsed.values[self.inverse]

    def _first(self, faulty: np.ndarray) -> dict[str, object]:
        for row, place in np.argwhere(faulty[self.inverse])[:1] if faulty.any() else ():
            sheet, column = self.sheet, self.columns[place]
            text = sheet.labels[sheet.codes[row, column]][:40]
            return {"name": sheet.name, "row": sheet.lines[row], "column": sheet.names[column], "text": text}
        return {}


def clean_id(text: str) -> str:
    """An id as text, without what a spreadsheet adds to it."""
    text = unicodedata.normalize("NFC", text)
    if not text.isascii() and unicodedata.normalize("NFKC", text).isdecimal():
        return unicodedata.normalize("NFKC", text)
    scientific = re.fullmatch(r"(\d)[.,](\d+)E\+(\d\d)", text)
    if scientific and len(scientific[2]) == int(scientific[3]):
        return scientific[1] + scientific[2]
    number = re.fullmatch(r"""(\d+)[.,]0|'(\d+)|="(.*)\"""", text)
    return next(filter(None, number.groups()), "") if number else text
