"""Airflow strength and vorticity of flows whose values are known in closed form."""

import numpy as np
import pytest

from climate_downscaling.core.data.dates import Dates
from climate_downscaling.core.data.grid import Grid
from climate_downscaling.core.data.stack import ArrayStack, Header
from climate_downscaling.core.data.stations import Network
from climate_downscaling.core.stations.extraction import extract_predictors
from climate_downscaling.core.work import Work

RADIUS = 6.371e6


def extracted(latitude, fields, **options):
    """`fields` gives each variable's unit, and its values from the metres east and north of the station."""
    grid = Grid("EPSG:4326", 0, latitude + 10.4, 1, 1, 21, 21)
    longitudes, latitudes = grid.to_xy(*(np.indices((grid.height, grid.width)) + 0.5))
    east = np.radians(longitudes - 10.3) * RADIUS * np.cos(np.radians(latitude))
    north, dates = np.radians(latitudes - latitude) * RADIUS, Dates.of_days(np.arange(1))
    stacks = [
        ArrayStack(field(east, north)[None], Header(name, grid, 1, dates, unit, name))
        for name, (unit, field) in fields.items()
    ]
    network = Network(("a",), np.array([10.3]), np.array([latitude]), "EPSG:4326", np.zeros(1), ("",))
    table = extract_predictors(stacks, network, Work(), **options)
    return dict(zip(table.columns, table.values[0, 0]))


@pytest.mark.parametrize("gradients", [True, False])
def test_winds_in_solid_rotation_have_twice_its_rate(gradients):
    winds = {"u850": ("m/s", lambda x, y: -2e-5 * y), "v850": ("m/s", lambda x, y: 5 + 2e-5 * x)}
    found = extracted(45.0, winds, gradients=gradients)
    assert (found["airflow850"], found["vorticity850"]) == pytest.approx((5, 4), rel=0.01)
    assert len(found) == (8 if gradients else 4)


@pytest.mark.parametrize("latitude", [45.0, -30.0])
@pytest.mark.parametrize(
    ("name", "unit", "level", "factor"),
    [
        ("z500", "m2 s-2", 5e4, 1),
        ("hgt500", "m", 5e3, 1 / 9.80665),
        ("msl", "Pa", 1e5, 1.225),
        ("slp", "hPa", 1e3, 0.01225),
    ],
)
def test_a_low_is_cyclonic_in_any_unit(latitude, name, unit, level, factor):
    found = extracted(latitude, {name: (unit, lambda x, y: level + factor * (1e-3 * x + 5e-10 * (x**2 + y**2)))})
    coriolis = 2 * 7.292e-5 * np.sin(np.radians(latitude))
    assert list(found.values())[3:] == pytest.approx([1e-3 / abs(coriolis), 2e-9 / coriolis * 1e5], rel=0.03)


def test_the_equator_gives_finite_values_and_the_option_turns_them_off():
    slope = {"psl": ("Pa", lambda x, y: 1e5 + 1e-4 * x)}
    assert 0 < extracted(0.0, slope)["airflow"] < 10
    assert list(extracted(0.0, slope, airflow=False)) == ["psl", "psl_dx", "psl_dy"]
