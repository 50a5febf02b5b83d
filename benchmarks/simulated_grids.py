"""Simulated NetCDF grids for future maps, adjusted grids and outlooks. Each is written when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from simulated import hills, time_axis, write_netcdf, write_raster


def write_grid(path, name, unit, dates, values, degrees):
    """On a square that is `degrees` wide, around 14°E, 46°N."""
    offsets = ((np.arange(values.shape[-1]) + 0.5) / values.shape[-1] - 0.5) * degrees
    axes = {
        "time": time_axis((dates.astype("M8[D]") - np.datetime64("1850-01-01")).astype(int), "days since 1850-01-01"),
        "lat": (46 - offsets, {"units": "degrees_north"}),
        "lon": (14 + offsets, {"units": "degrees_east"}),
    }
    return write_netcdf(path, axes, {name: ("time lat lon", values.astype(np.float32), {"units": unit})})


@dataclass
class Climate:
    """Temperature on a fine grid, and the runs of coarse climate models."""

    folder: Path
    side: int
    years: int
    model_count: int

    def __str__(self):
        return f"{self.side:,}² pixels, {self.years} years, {self.model_count} model{'s' * (self.model_count > 1)}"

    @property
    def periods(self):
        years = {"REFERENCE_START": 1980, "REFERENCE_END": 1979 + self.years, "START": 2061, "END": 2060 + self.years}
        return {name: str(year) for name, year in years.items()}

    def write(self, path, first_year, step, side, degrees):
        dates = np.arange(f"{first_year}-01", f"{first_year + self.years}-01", dtype=f"M8[{step}]")
        season = np.cos(2 * np.pi * dates.astype("M8[D]").astype(int) / 365.25)[:, None, None]
        noise = np.random.default_rng([first_year, side]).standard_normal((len(dates), side, side), np.float32)
        return write_grid(path, "tas", "degC", dates, 10 + (first_year - 1980) / 30 - 8 * season + 2 * noise, degrees)

    @cached_property
    def normals(self):
        season = np.cos(2 * np.pi * np.arange(12) / 12)[:, None, None]
        values = (15 - 0.006 * hills((self.side, self.side)) - 8 * season).astype(np.float32)
        place = {"west": 12, "north": 48, "size": 4 / self.side, "crs": "EPSG:4326"}
        return write_raster(self.folder / "tavg_normals.tif", values, unit="degC", **place)

    @cached_property
    def models(self):
        """Monthly runs, each model on a grid of its own."""
        (folder := self.folder / "models").mkdir()
        for model in range(self.model_count):
            for run, year in (("historical", 1980), ("ssp245", 2061)):
                name = f"tas_Amon_Model{model}_{run}_r1i1p1f1_gn_{year}01-{year + self.years - 1}12.nc"
                self.write(folder / name, year, "M", 10 + model, 20)
        return folder

    @cached_property
    def days(self):
        grids = {"OBSERVED": (1980, "D", self.side, 4), "HISTORICAL": (1980, "D", 8, 8), "SCENARIO": (2061, "D", 8, 8)}
        return {name: self.write(self.folder / f"{name.lower()}.nc", *grid) for name, grid in grids.items()}


@dataclass
class Seasons:
    """Monthly rain, and a sea temperature that foretells some of it."""

    folder: Path
    side: int
    years: int

    def __str__(self):
        return f"{self.side:,}² cells, {self.years} years of months"

    @cached_property
    def study(self):
        random, months = np.random.default_rng(8), np.datetime64("1981-01") + np.arange(12 * self.years)
        signal = random.normal(size=self.years).repeat(12)[:, None, None]
        rain = random.gamma(4, 20, (len(months), self.side, self.side)) * np.exp(0.2 * signal)
        sea = 20 + signal + random.normal(size=(len(months), 30, 30))
        return {
            "INPUT": write_grid(self.folder / "rain.nc", "precip", "mm", months, rain, 8),
            "PREDICTOR_GRID": write_grid(self.folder / "sea.nc", "sst", "degC", months, sea, 40),
        }
