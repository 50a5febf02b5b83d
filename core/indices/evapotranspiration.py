"""Reference evapotranspiration from temperature alone."""

from __future__ import annotations

import numpy as np

from ..data.calendars import DAY, day_number
from ..data.dates import Dates

_SOLAR_CONSTANT = 1361 * DAY * 1e-6  # MJ/m² a day
_MILLIMETRES_PER_MEGAJOULE = 0.408  # the inverse of the latent heat of vaporisation
# Spencer's (1971) Fourier series in the day's angle: the constant, then a cosine and a sine for each harmonic.
_DECLINATION = (0.006918, -0.399912, 0.070257, -0.006758, 0.000907, -0.002697, 0.001480)
_INVERSE_SQUARE_DISTANCE = (1.000110, 0.034221, 0.001280, 0.000719, 0.000077)


def hargreaves(tmax: np.ndarray, tmin: np.ndarray, tmean: np.ndarray, latitude: np.ndarray, dates: Dates) -> np.ndarray:
    """Hargreaves and Samani (1985), in mm for each day or month: 0.0023 Ra (T + 17.8) √(Tmax − Tmin)."""
    latitudes, cell = np.unique(latitude, return_inverse=True)  # a row of a grid often shares one
    evaporation = (_MILLIMETRES_PER_MEGAJOULE * _radiation(latitudes, dates)).astype(np.float32)[:, cell]
    return np.maximum(0.0023 * evaporation * (tmean + 17.8) * np.sqrt(np.maximum(tmax - tmin, 0)), 0)


def _radiation(latitude: np.ndarray, dates: Dates) -> np.ndarray:
    """Ra, at the top of the atmosphere, in MJ/m² over each period, as (date, latitude)."""
    days = dates.seconds // DAY
    year_days = day_number(dates.year + 1, 1, 1, dates.calendar) - day_number(dates.year, 1, 1, dates.calendar)
    angle = 2 * np.pi * (dates.year_fraction - 0.5 / year_days)[:, None]  # the series is for the start of a day
    declination, north = _fourier(_DECLINATION, angle), np.radians(latitude)
    sunset = np.arccos(np.clip(-np.tan(north) * np.tan(declination), -1, 1))
    height = sunset * np.sin(north) * np.sin(declination) + np.cos(north) * np.cos(declination) * np.sin(sunset)
    return days[:, None] * _SOLAR_CONSTANT / np.pi * _fourier(_INVERSE_SQUARE_DISTANCE, angle) * height


def _fourier(terms: tuple[float, ...], angle: np.ndarray) -> np.ndarray:
    harmonics = enumerate(zip(terms[1::2], terms[2::2]), 1)
    return terms[0] + np.sum([a * np.cos(k * angle) + b * np.sin(k * angle) for k, (a, b) in harmonics], axis=0)
