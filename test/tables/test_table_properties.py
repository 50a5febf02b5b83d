"""Seeded: what is written is read back, and anything at all gives a result or our own error."""

import random
from contextlib import suppress
from datetime import date, timedelta

import numpy as np
import pytest
from table_texts import cells, series_of, sheet_of

from climate_downscaling.core.io.date_text import parse_stamp
from climate_downscaling.core.io.tables.importing import import_tables
from climate_downscaling.core.io.tables.network import to_network
from climate_downscaling.core.io.tables.numbers import parse_degrees, parse_numbers
from climate_downscaling.core.io.tables.options import Choice
from climate_downscaling.core.io.tables.series import to_predictors, to_series
from climate_downscaling.core.text import DownscalingError
from climate_downscaling.core.work import Work

DATE_FORMS = ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT00:00:00Z", "%Y%j"]
PIECES = [
    *"0123456789" * 2,
    *"-+.,;:/ \t\n\"'()eETZ#°",
    "2014",
    "12",
    "31",
    "Jan",
    "年",
    "²",
    "٣",
    "−",
    "1e999",
    "nan",
    "mm",
]
PIECES += ["date", "id", "lat", "lon", "year", "month", "day", "unit", "variable", "-9999", "32700", "\n\n", "Total"]
TABLES = [
    "id,name,lon,lat,elev,date,rain_mm\nA,a,10,50,5,2014-01-01,1.5\nB,b,11,51,6,2014-01-02,2\nB,b,11,51,6,2014-01-03,\n",
    "date;1;2\n01.02.2014 06:00;1,5;2\n01.02.2014 07:00;-999;4\n",
    "year month day hour tmax\n2014 1 31 6 5\n2014 2 1 6 7\n",
    "Station,A\nLatitude,1\nLongitude,2\nyear,Jan,Feb,Mar\n2014,1,2,3\n",
    "ID,A,B\nLON,1,2\nLAT,3,4\n20140101,5,6\n",
    "site,date,long,lat,alt,prcp\n50527,1951-01-01,11945,4913,6766,32700\n50527,1951-01-02,11945,4913,6766,31012\n",
    "STAID,SOUID,DATE,TG,Q_TG\n1,2,19690101,-9999,9\n1,2,19690102,12,0\n",
    "STATION,NAME,DATE,PRCP,TMAX\nUSC00000001,a,2021-01-01,0.00,71\n",
    "USC00000001,20210101,PRCP,3,,,7,\nUSC00000001,20210102,PRCP,0,,X,7,\n",
    " 2013 2014\n 2013" + " 1.0" * 12 + "\n 2014" + " -9.9" * 12 + "\n -9.9\n note\n",
    "   1   2\n195101 0.5 -999\n195102 1 2\n",
]


def noise(rng, most):
    return "".join(rng.choices(PIECES, k=rng.randint(0, most)))


def test_dates_are_read_back():
    rng = random.Random(1)
    for _ in range(2000):
        day = date(1850, 1, 1) + timedelta(rng.randrange(90_000))
        for form, order in [(rng.choice(DATE_FORMS), ""), ("%d/%m/%Y", "dmy"), ("%m-%d-%Y", "mdy")]:
            assert parse_stamp(day.strftime(form), order)[:3] == (day.year, day.month, day.day), day.strftime(form)


@pytest.mark.parametrize("mark", ".,")
def test_numbers_are_read_back(mark):
    rng = random.Random(2)
    values = [round(rng.gauss(0, 1) * 10 ** rng.randint(-2, 7), 3) for _ in range(2000)]
    texts = [rng.choice(["{:.3f}", "{:,.3f}", "{:.12e}", "{:+.3f} mm"]).format(value) for value in values]
    texts = [text.translate(str.maketrans(".,", ",.")) if mark == "," else text for text in texts]
    np.testing.assert_allclose(parse_numbers(texts, mark).values, values, rtol=1e-12)


def test_any_text_is_a_date_or_none_and_a_number_or_none():
    rng = random.Random(3)
    texts = [noise(rng, 9) for _ in range(6000)]
    for text in texts:
        year, month, day = parse_stamp(text, rng.choice(["", "dmy", "ymd"]))[:3]
        assert 0 <= year <= 9999 and 0 <= month <= 12 and 0 <= day <= 31
        assert not np.isnan(parse_degrees(text) or 0)
    for mark in (".", ",", ""):
        parsed = parse_numbers(texts, mark)
        assert np.isnan(parsed.values[parsed.unreadable | parsed.ambiguous]).all()
        assert not np.isinf(parsed.values).any()


@pytest.mark.parametrize("seed", range(30))
def test_tables_are_read_back_in_any_layout_and_order(seed):
    rng = random.Random(seed)
    ids = rng.sample(["007", "7", "Río Seco", "A-1", "111026", "北京"], rng.randint(2, 5))
    first = date(1900, 1, 1) + timedelta(rng.randrange(60_000))
    days = [first + timedelta(step) for step in range(40)]
    truth = {(name, day): round(rng.uniform(-40, 45), 1) for name in ids for day in days if rng.random() < 0.8}
    separator, form = rng.choice(",;\t|"), rng.choice([*DATE_FORMS[:5], "%d/%m/%Y", "%m/%d/%Y"])

    def cell(name, day):
        text = str(truth.get((name, day), rng.choice(["", "NA", "-9999"])))
        return text.replace(".", ",") if separator == ";" else text

    if rng.random() < 0.5:
        header, rows = ["date", *ids], [[day.strftime(form), *(cell(name, day) for name in ids)] for day in days]
    else:
        header, rows = ["id", "date", "value"], [[n, day.strftime(form), cell(n, day)] for n in ids for day in days]
    rng.shuffle(rows)
    series = series_of("\n".join(separator.join(row) for row in [header, *rows]))
    assert cells(series) == {(name, day.isoformat()): value for (name, day), value in truth.items()}


def damaged(rng):
    text = rng.choice(TABLES)
    for _ in range(rng.randint(0, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + noise(rng, 3) + text[at + rng.choice([0, 0, 1, 5, 20]) :]
    return text if rng.random() < 0.9 else noise(rng, 40)


def imported(sheet):
    return import_tables([sheet], "download", Choice(), Work(), True)


@pytest.mark.filterwarnings("error")
def test_damaged_tables_give_a_result_or_our_own_error():
    rng, results = random.Random(4), 0
    for _ in range(600):
        text = damaged(rng)
        for read in (to_series, to_predictors, to_network, imported):
            with suppress(DownscalingError):
                results += read(sheet_of(text)) is not None
    assert results > 300


def test_a_table_of_many_blocks_with_precise_numbers_is_read_back():
    rng = np.random.default_rng(5)
    values = np.where(rng.random((3, 6000)) < 0.01, np.nan, rng.normal(size=(3, 6000)))
    hours = np.datetime64("2000-01-01T00:00") + np.arange(6000) * 60
    rows = [f"S{n},{hour},{value!r}" for n in range(3) for hour, value in zip(hours, values[n].tolist())]
    rows.insert(9000, "")
    series = series_of("\n".join(["station,date,value", *rows]).replace("nan", ""))
    assert series.dates.labels == [str(hour) for hour in hours]
    np.testing.assert_array_equal(series.values.T, values)
