"""What a column's heading says: its role, its variable and its unit."""

from __future__ import annotations

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from ...data.units import is_unit
from ...data.variables import Variable, named_variable


class Role(Enum):
    """The value lists the usual headings, folded, the likeliest first."""

    STATION = (
        "stationid stationsid staid stnid siteid gaugeid stationcode stationno stationnumber idstation codestation "
        "numposte idestacion codestacion codigoestacion 区站号 站号 台站号 stationidc stationidd station stasjon stn "
        "site gauge gage sta id code codigo cod indicativo wmo wmoid coopid estacion estacao stazione 站点 台站 "
        "zone basin location"
    )
    NAME = "name stationname stationsname staname sitename gaugename navn nombre nome nom nomusuel 站名 名称"
    DATE = (
        "date datetime timestamp messdatum messdatumbeginn datum fecha dato yearmonth yyyymmdd yyyymm aaaammjj "
        "obsdate observationdate localdate dates validtime 日期 time tid zeit 时间 period data"
    )
    YEAR = "year yeardata yr yyyy jahr ano anio annee anno 年 年份"
    MONTH = "month mon mondata mo mm monat mes mois mese 月 月份"
    DAY = "day daydata dy dd tag dia jour giorno 日"
    DAY_OF_YEAR = "doy dayofyear yday jday julianday"
    HOUR = "hour hourdata hr hh stunde hora heure 时"
    LONGITUDE = "longitude lon long lng longitud geolaenge geogrlaenge laenge lange londd longdd 经度"
    LATITUDE = "latitude lat latitud geobreite geogrbreite breite latdd 纬度"
    X = "x easting east xcoord coordx pointx utmx xutm utme rechtswert este"
    Y = "y northing north ycoord coordy pointy utmy yutm utmn hochwert norte"
    POINT = "wkt geometry geom wktgeom"
    ELEVATION = (
        "elevation elev altitude alt alti height hght hgth z altitud altura elevacion cota stationshoehe hoehe hohe "
        "masl 海拔 海拔高度 观测场海拔高度 观测场拔海高度 测站高度 高程"
    )
    VARIABLE = "variable element parameter datatype"
    UNIT = "unit units einheit unidad 单位"


KEYS = (Role.STATION, Role.DATE, Role.YEAR, Role.MONTH, Role.DAY, Role.DAY_OF_YEAR)

POSITIONS = (Role.LONGITUDE, Role.LATITUDE, Role.X, Role.Y, Role.ELEVATION)
DESCRIPTIVE = (Role.NAME, *POSITIONS)
DATE_PARTS = {
    Role.YEAR: (1000, 9999),
    Role.MONTH: (1, 12),
    Role.DAY: (1, 31),
    Role.DAY_OF_YEAR: (1, 366),
    Role.HOUR: (0, 24),
}

_RANKS = {word: (role, rank) for role in Role for rank, word in enumerate(role.value.split())}
_QUALIFIED = (*POSITIONS, Role.DATE)
_QUALIFIER = re.compile(r"utm\w*|\d+[ns]?|epsg\d*|wgs\d*|deg\w*|dd|[a-z]?m|ft|feet|asl|masl|msnm|utc|local|iso|[nesw]")
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_ASIDE = re.compile(
    r"(?i)q[\W_]+[a-z].*|(qc|qn|qf|[mqs]?_?flag|quality)([\W_].*|\d*)|.*[\W_](attributes|flags?|qc|quality|ende)"
    r"|.*(控制码|质量).*|system:index|[.]geo|eor|souid|fid|ogc_fid|objectid|coverage|split|unnamed.*|notes?|comments?|remarks?|obs[\W_]?time"
)


def words_of(text: str) -> list[str]:
    """Without case, accents and punctuation."""
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
    return re.findall(r"[^\W_]+", plain.casefold())


def fold(text: str) -> str:
    return "".join(words_of(text))


@lru_cache(maxsize=1 << 15)
def role_of(heading: str) -> tuple[Role | None, int]:
    """The role, and a rank that is lower for a surer heading."""
    words = words_of(_BRACKETS.sub("", unicodedata.normalize("NFKC", heading[:80])))
    if "".join(words) in _RANKS:
        return _RANKS["".join(words)]
    if words and words[0] in ("station", "gauge", "site") and _RANKS.get(words[-1], [None])[0] in _QUALIFIED:
        words = words[1:]
    # x_utm33 and elev_m are positions, but z_500 is a predictor.
    role, rank = _RANKS.get(words[0], (None, 0)) if words else (None, 0)
    if role in _QUALIFIED and all(map(_QUALIFIER.fullmatch, words[1:])) and not "".join(words[1:]).isdigit():
        return role, rank + 100
    return None, 0


def is_aside(heading: str) -> bool:
    """Whether a column holds flags or bookkeeping, and no measurements."""
    return bool(_ASIDE.fullmatch(heading))


def split_unit(heading: str) -> tuple[str, str]:
    """`precip_mm` and `Rain (mm)` as a quantity and a unit."""
    heading = unicodedata.normalize("NFKC", heading).replace("毫米", "mm")
    bracket = _BRACKETS.search(heading)
    if bracket and (is_unit(bracket[1].strip()) or re.fullmatch(r"(?i)m|.*\bm\W*2.*|%|h?pa|m/s", bracket[1])):
        return _BRACKETS.sub("", heading).strip(), bracket[1].strip()
    for gap in re.finditer(r"[ _,/]+(in )?", heading):
        quantity, unit = heading[: gap.start()], re.sub(r"(?i)[ _](day|month|year)$", r"/\1", heading[gap.end() :])
        # A lone letter is a unit only after a temperature: "station C" is a name.
        if quantity and is_unit(unit) and (len(unit) > 1 or named_variable(quantity) is Variable.TEMPERATURE):
            return quantity, unit
    return heading, ""
