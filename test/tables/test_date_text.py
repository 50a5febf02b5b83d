"""A date means the same in a table's cell and in a file's name."""

import numpy as np
import pytest
from raster_files import write_raster
from table_texts import series_of

from climate_downscaling.core.io.grids import open_stack
from climate_downscaling.core.io.grids.names import date_in
from climate_downscaling.core.text import DownscalingError


def from_table(texts, _folder):
    return series_of("date;rain_mm\n" + "".join(f"{text};1\n" for text in texts)).dates.labels


def from_file_names(texts, folder):
    for text in texts:
        write_raster(folder / f"rain_{text}.tif", np.ones((1, 2, 2)), west=0, north=0, size=1)
    return open_stack(folder).header.labels


both = pytest.mark.parametrize("read", [from_table, from_file_names])


@both
@pytest.mark.parametrize(
    "texts",
    [
        "Oktober 2014|November 2014|Dezember 2014",
        "Okt. 2014|Nov. 2014|Dez. 2014",
        "octubre de 2014|noviembre de 2014|diciembre de 2014",
        "2014 octobre|2014 novembre|2014 décembre",
        "OTT2014|NOV2014|DIC2014",
        "October, 2014|November, 2014|December, 2014",
        "201410|201411|201412",
        "10.2014|11.2014|12.2014",
        "2014年10月|2014年11月|2014年12月",
    ],
)
def test_months(read, texts, tmp_path):
    assert read(texts.split("|"), tmp_path) == ["2014-10", "2014-11", "2014-12"]


@both
@pytest.mark.parametrize(
    "form",
    [
        *("{}. März 2014", "{}. Ma\u0308rz 2014", "{} de marzo de 2014", "March {}, 2014", "{}th of March 2014"),
        *("{}Mar2014", "2014-mars-{:02d}", "201403{:02d}", "2014-3-{}", "{}.03.2014", "2014年3月{}日"),
        *("{:02d}-03-2014", "03-{:02d}-2014"),
    ],
)
def test_days(read, form, tmp_path):
    days = range(9, 14)
    assert read([form.format(day) for day in days], tmp_path) == [f"2014-03-{day:02d}" for day in days]


@both
@pytest.mark.parametrize(
    ("texts", "cause"),
    [(["13-04-2006", "04-14-2006"], "mixes dates"), (["03-04-2006", "05-04-2006"], "day or the month")],
)
def test_an_unclear_order_is_refused(read, texts, cause, tmp_path):
    with pytest.raises(DownscalingError, match=cause):
        read(texts, tmp_path)


@pytest.mark.parametrize("name", ["out_2014", "data_set_2014", "Rio_de_Janeiro_2014", "marsh_2014", "2014_summary"])
def test_a_word_in_a_name_is_no_month(name):
    assert date_in(name).fields == (2014,)


def test_a_version_is_no_day():
    assert date_in("imerg_v7_oct_2014").fields == date_in("chirps-v2.1_oct_2014").fields == (2014, 10)
