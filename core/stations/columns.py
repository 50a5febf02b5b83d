"""What the name of a predictor says: whether it is a gradient, what other producers call it, and what it measures."""

from __future__ import annotations

import re

from .gradients import GRADIENT_SUFFIXES, without_gradients  # noqa: F401

# CMIP's names, with those of ERA5, NCEP and GRIB.
_SYNONYMS = {
    "tas": "t2m 2t air2m tmp2m",
    "tasmax": "tmax tmax2m mx2t",
    "tasmin": "tmin tmin2m mn2t",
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


def standard_name(column: str) -> str:
    """One spelling for a quantity: `T_850`, `air850` and `ta850` all give `ta850`."""
    name = column.strip().lower()
    if name.endswith(GRADIENT_SUFFIXES):
        return standard_name(name[:-3]) + name[-3:]
    name = re.sub(r"[\s_.-]|hpa$|mb$", "", name)
    stem = name.rstrip("0123456789")
    for synonyms, word, level in ((_SYNONYMS, name, ""), (_SYNONYMS_ON_LEVELS, stem, name[len(stem) :])):
        for standard, others in synonyms.items():
            if word in others.split():
                return standard + level
    return name


def is_temperature(column: str) -> bool:
    return bool(_TEMPERATURE.fullmatch(standard_name(column)))
