import numpy as np
import pytest
from grid_files import LATITUDES, LONGITUDES, write_series

from climate_downscaling.core.io.grids import open_stack


@pytest.mark.parametrize("name", ["R&D (1).nc", "rain;touch marker;.nc"])
def test_a_netcdf_files_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    values = np.full((2, len(LATITUDES[0]), len(LONGITUDES[0])), 3, np.float32)
    time = ([0.0, 1.0], {"units": "days since 2000-01-01"})
    write_series(tmp_path / "plain.nc", values, time, units="mm")
    path = (tmp_path / "plain.nc").rename(tmp_path / name)
    stack = open_stack(path)
    np.testing.assert_array_equal(stack.read_bands([0, 1], stack.grid.full), values)
    assert list(tmp_path.iterdir()) == [path]
