"""The tag lines of IRI's Climate Predictability Tool (CPT), version 10, for stations and grids alike."""

from __future__ import annotations

import re


def is_cpt(start: str) -> bool:
    """From the first characters of a file."""
    return start.lstrip("\ufeff \r\n").startswith("xmlns:cpt")


def cpt_tags(line: str) -> dict[str, str]:
    """Of `cpt:field=prcp, cpt:units=mm`, without the prefixes."""
    return {name: text.strip() for name, text in re.findall(r"\b\w+:(\w+)=([^,\t]*)", line)}


def cpt_period(text: str) -> str:
    """With its end written in full: `1980-06/09` is `1980-06/1980-09`."""
    first, _, last = text.strip().partition("/")
    return f"{first}/{first[: max(0, len(first) - len(last))]}{last}" if last else first
