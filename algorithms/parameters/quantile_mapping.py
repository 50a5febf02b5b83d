"""The parameters of a quantile mapping, at stations or on a grid."""

from __future__ import annotations

from ...core.text import tr
from .basic import Parameter, advanced, integer, seed
from .choices import choice


def quantile_mapping() -> list[Parameter]:
    years = tr("A longer scenario is ranked in moving periods, so that its trend is kept. 0 means all.")
    return [
        choice(
            "GROUPING",
            tr("Groups"),
            {"month": tr("Each calendar month"), "window": tr("A moving window of days"), "year": tr("The whole year")},
            tr("Which days are adjusted together."),
        ),
        *advanced(
            integer("WINDOW", tr("Window (days)"), 31, tr("For a moving window."), least=5, most=365),
            integer("QUANTILES", tr("Quantiles"), 100, tr("The mapping is linear between them."), least=5, most=1000),
            integer("YEARS", tr("Years ranked together"), 40, years, least=0),
        ),
        seed(),
    ]


def groups_help() -> str:
    return tr(
        "<p><b>Groups.</b> <i>month</i>: each calendar month apart. <i>window</i>: each day with the days around "
        "it, which avoids steps between months. <i>year</i>: all days together, for short records.</p>"
    )
