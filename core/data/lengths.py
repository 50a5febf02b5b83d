"""Heights that a file states in another unit than metres."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

import numpy as np

from ..work import Work
from .grid import Window
from .stack import ComputedStack, Stack

# A spelling, and its metres.
_LENGTHS = {
    r"(us|international)?(survey)?(ft|foot|feet)(us)?": 0.3048,
    r"km|kilomet(er|re)s?": 1000.0,
    r"(gp)?dam|de[ck]amet(er|re)s?": 10.0,
    r"dm|decimet(er|re)s?": 0.1,
}


def in_metres(stack: Stack, work: Work) -> Stack:
    """Any other unit, or none, passes unchanged."""
    spelling = re.sub(r"[\W_]", "", stack.header.unit.lower())
    for pattern, metres in _LENGTHS.items():
        if re.fullmatch(pattern, spelling):
            work.changed("{name}: converted from {unit} to {new}.", name=stack.name, unit=stack.header.unit, new="m")
            return ComputedStack(partial(_scaled, stack, metres), replace(stack.header, unit="m"))
    return stack


def _scaled(stack: Stack, factor: float, band: int, window: Window) -> np.ndarray:
    return stack.read(band, window) * np.float32(factor)
