"""What producers call the same quantity, and which names are temperatures or their daily extremes."""

from __future__ import annotations

import re

from .variables import CellMethod, Variable

GRADIENT_SUFFIXES = ("_dx", "_dy")

# CMIP's names, with those of ERA5, NCEP and GRIB.
_SYNONYMS = {
    "tas": "t2m 2t air2m tmp2m",
    "tasmax": "tmax tmax2m mx2t tx txk tmmx",
    "tasmin": "tmin tmin2m mn2t tn tnk tmmn",
    "tdps": "d2m 2d",
    "ts": "skt",
    "tos": "sst",
    "psl": "msl mslp slp prmsl",
    "ps": "sp pres",
    "pr": "tp prate mtpr precip",
    "prw": "tcwv prwtr",
    "uas": "u10 10u uwnd10m",
    "vas": "v10 10v vwnd10m",
    "huss": "shum2m",
}
_SYNONYMS_ON_LEVELS = {
    "ta": "t air tmp",
    "zg": "z hgt gh",
    "hus": "q shum spfh",
    "hur": "r rhum rh",
    "ua": "u uwnd ugrd",
    "va": "v vwnd vgrd",
    "wap": "w omega",
}
_TEMPERATURE = re.compile(
    r"(\d+m|air|ncep|mean|max|min|surface|skin)*(t|ta|tas|tair|tavg|tdps|ts|tos|temp(erature)?)(\d+m?)?(mean|max|min)?"
)


def cmip_name(column: str) -> str:
    """One spelling for a quantity: `T_850`, `air850` and `ta850` all give `ta850`."""
    name = column.strip().lower()
    if name.endswith(GRADIENT_SUFFIXES):
        return cmip_name(name[:-3]) + name[-3:]
    name = re.sub(r"[\s_.-]|hpa$|mb$", "", name)
    stem = name.rstrip("0123456789")
    for synonyms, word, level in ((_SYNONYMS, name, ""), (_SYNONYMS_ON_LEVELS, stem, name[len(stem) :])):
        for standard, others in synonyms.items():
            if word in others.split():
                return standard + level
    return name


def is_temperature(column: str) -> bool:
    return bool(_TEMPERATURE.fullmatch(cmip_name(column)))


def named_cell_method(quantity: str) -> CellMethod:
    """What a name such as `tmax` or `tasmin` says about the values."""
    name = cmip_name(quantity)
    extreme = re.search("min|max", name) if is_temperature(name) else None
    return CellMethod("mean", within_days=extreme[0]) if extreme else CellMethod()


def short_name(variable: Variable, cell_method: CellMethod) -> str:
    """CMIP's `pr`, `tas`, `tasmin` or `tasmax`, or nothing for another variable."""
    if variable is not Variable.TEMPERATURE:
        return "pr" if variable is Variable.PRECIPITATION else ""
    method = cell_method.within_days or cell_method.statistic
    return "tas" + method if method in ("min", "max") else "tas"
