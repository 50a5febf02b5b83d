"""What is particular to each product. Nothing else in the reader knows a product by name."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from ...data.calendars import DAY


@dataclass(frozen=True)
class Product:
    """What a product's files leave unsaid. What a file does say comes first."""

    pattern: str = ""  # searched for in "file name|variable|description"
    main: str = ""  # the variable to read when none is named
    quantity: str = ""
    unit: str = ""
    scale: float = 0  # of stored integers
    packed: tuple[float, ...] = ()  # a scale, and the range in which the largest value shows that it is still due
    divides: bool = False  # a scale factor above 1 is a divisor
    fills: tuple[float, ...] = ()
    lonlat: bool = False
    seconds: int = 0  # the length of a period
    months: int = 0
    last_step: int = 0  # the name's time starts the period's last step, of this many seconds
    month_parts: bool = False  # the name's last number counts pentads or dekads
    day_first: bool = False  # in names such as 03_04_2006
    climatology: bool = False  # files or bands numbered 1 to 12 are months
    stale_unit: bool = False  # its files keep the unit of the data that they were made from
    hourly_total: bool = False  # a value is the hour before its stamp, or a day's worth in a monthly file


PACKED_KELVIN = (0.02, 7500, 20_000)  # as MODIS stores land surface temperature

_IMERG_GIS = r"^3B-\w+-(?:GIS|[EL])\b.*IMERG.*\.tif"
_MODIS = r"(?:MOD|MYD|MCD|VNP|VJ1)"

# Every row that matches applies, and for each item the first that gives it.
PRODUCTS = (
    Product(r"^3B-.*IMERG.*\.(?:numValid|numPrecip|liquidPercent).*\.tif", quantity="count", unit="1", scale=1),
    Product(r"^3B-MO.*IMERG.*(?:accum|month).*\.tif|^3B-MO-[EL].*\.tif", unit="mm", scale=1),
    Product(r"^3B-MO-GIS.*\.tif", unit="mm/hr", scale=0.001),
    Product(r"^3B-(?:HHR|DAY)-GIS(?!.*accum).*\.tif", unit="mm/hr"),
    Product(_IMERG_GIS, quantity="precipitation", unit="mm", scale=0.1, fills=(29999,), lonlat=True),
    Product(r"^3B-HHR.*\.3hr\b", seconds=10_800, last_step=1800),
    Product(r"^3B-HHR.*\.1day\b", seconds=DAY, last_step=1800),
    Product(r"^3B-HHR.*\.3day\b", seconds=3 * DAY, last_step=1800),
    Product(r"^3B-HHR.*\.7day\b", seconds=7 * DAY, last_step=1800),
    Product(r"^3B-HHR", seconds=1800),
    Product(r"^3B-DAY|^3B42(?:RT)?_daily", seconds=DAY),
    Product(r"^3B-MO|^3B43", months=1),
    Product(r"IMERG|^3B4[23]", main="precipitation(?:Cal)?|pcp"),
    Product(r"^3B43.*\|(?:precipitation|pcp)\|", unit="mm/hr", fills=(-9999.9,)),
    Product(r"^chirps?-v\d.*\.\d{4}\.\d\d\.[1-6]\.[a-z]", month_parts=True),
    Product(r"^chirps?-v\d.*\.\d{4}\.\d\d\.\d\d\.[a-z]", seconds=DAY),
    Product(r"^chirps?-v\d", main="precip", quantity="precipitation", unit="mm", fills=(-9999,), lonlat=True),
    Product(r"^PRISM_ppt|^wc2.*_prec", quantity="precipitation", unit="mm"),
    Product(r"^PRISM_t(?:mean|min|max)|^wc2.*_t(?:avg|min|max)", unit="°C"),
    Product(r"^cru_ts", main="pre|tmp|tmn|tmx|dtr|vap|cld|pet|wet|frs"),
    Product(r"^CHELSA_pr_\d\d_\d{4}-\d{4}_V\.2", unit="mm", scale=0.1),
    Product(r"^CHELSA_pr_\d\d_\d{4}_V\.2", unit="mm", scale=0.01),
    Product(r"^CHELSA_tas(?:min|max)?_[-\d_]+V\.2", unit="K", scale=0.1),
    Product(r"^CHELSA", day_first=True),
    Product(r"^wc2(?!.*bio)|^CHELSA(?!.*bio)|normal|clim(?!ate)|ltm", climatology=True),
    Product(rf"{_MODIS}13[AQC]1|{_MODIS}13A2", seconds=16 * DAY),
    Product(rf"{_MODIS}[12]1[AC]2", seconds=8 * DAY),
    Product(rf"{_MODIS}(?:13A3|13C2|11[BC]3)", months=1),
    Product(rf"{_MODIS}13|\|[^|]*days? NDVI", main=".*NDVI"),
    Product(
        r"(?<![a-z])(?:dem|elev|alt|height|slope|srtm|prec|rain(?!y)|trmm)", packed=(1, 0, 0)
    ),  # such as dem_on_ndvi_grid
    Product(r"(?<![a-z])(?:NDVI|EVI)(?![a-z])", packed=(0.0001, 300, 10_000), divides=True),
    Product(rf"{_MODIS}(?:09|13)", divides=True),
    Product(r"(?<![a-z])LST(?![a-z])|" + _MODIS + r"11(?!.*(?:QC|view|emis|clear))", packed=PACKED_KELVIN),
    Product(r"^SEASONAL_.*_PRCP_(?:OBS|HCST|FCST)_", unit="mm", stale_unit=True),  # PyCPT sums the season
    Product(r"\.hgt\|", quantity="elevation", unit="m"),
    Product(r"\|(?:tp|cp|lsp|sf|total_precipitation)(?:\||$)", hourly_total=True),
)


@lru_cache(maxsize=256)
def product_of(file_name: str, variable: str = "", description: str = "") -> Product:
    text = f"{file_name}|{variable}|{description}"
    items: dict[str, Any] = {}
    for row in reversed([row for row in PRODUCTS if re.search(row.pattern, text, re.IGNORECASE)]):
        items.update({item.name: getattr(row, item.name) for item in fields(row) if getattr(row, item.name)})
    return Product(**items)
