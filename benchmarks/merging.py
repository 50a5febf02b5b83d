"""Accuracy of merged maps at real gauges that they never saw.

Each column of a case's `splits.csv` marks gauges `fit` or `test`. The map is made on the DEM's
grid from the first, and read at the second. The errors of the `dense` columns are pooled, and so
are those of the `sparse` ones. A `far` column has its gauges on one side, and is scored by itself.

Only the test gauges' pixels are computed. With `--whole-maps`, `merge_gauges` writes all pixels,
which is slower and must give the same figures.

Usage: python benchmarks/merging.py DATA [CASE ...] [--whole-maps]
"""

import argparse
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from harness import print_table

from climate_downscaling.core.data.grid import LONLAT
from climate_downscaling.core.data.stack import ArraySink, Stack
from climate_downscaling.core.data.stations import Network, Series
from climate_downscaling.core.data.variables import Variable
from climate_downscaling.core.io.grids import open_stack
from climate_downscaling.core.raster.gauges.matching import Gauges, match_gauges
from climate_downscaling.core.raster.gauges.merging import merge_gauges
from climate_downscaling.core.raster.gauges.model import ExternalDrift, GaugeModel
from climate_downscaling.core.raster.gauges.placing import or_else, sites_and_pixels
from climate_downscaling.core.raster.gauges.region import raster_around
from climate_downscaling.core.spatial.resample import on_grid
from climate_downscaling.core.spatial.sampling import sample
from climate_downscaling.core.work import Work

CASES = ("lima", "chile", "caroni", "catalonia")


@dataclass
class Case:
    """Arrays are (date, gauge)."""

    raster: Stack
    dem: Stack
    gauges: Gauges
    splits: pd.DataFrame

    @classmethod
    def read(cls, folder):
        def table(name):
            return pd.read_csv(folder / name, index_col=0, dtype={"id": str})

        if folder.name == "lima":
            raster, stations = "imerg_monthly_mm.tif", table("gauges_stations.csv")
            rain = table("gauges_monthly_long.csv").reset_index()
            rain = rain.pivot(index="month", columns="id", values="precip_mm")
        else:
            raster, stations, rain = "coarse.tif", table("stations.csv"), table("gauges.csv")
        raster, dem = (open_stack(folder / name, Work()) for name in (raster, "dem.tif"))
        ids = tuple(rain.columns)
        lon, lat, height = stations.loc[list(ids)].filter(regex="lon|lat|elev").to_numpy(float).T
        network = Network(ids, lon, lat, LONLAT, height, ids)
        rain = rain.set_axis([date[: len(raster.dates.labels[0])] for date in rain.index])
        series = Series("gauges", ids, raster.dates, rain.reindex(raster.dates.labels).to_numpy(), "mm")
        gauges = match_gauges(network, series, raster, Variable.PRECIPITATION, Work(), dem)
        return cls(raster, dem, gauges, table("splits.csv").loc[list(gauges.network.ids)])

    @cached_property
    def raw(self):
        return sample(self.raster, self.gauges.network)

    @cached_property
    def on_dem_grid(self):
        return sample(on_grid(self.raster, self.dem.grid), self.gauges.network)

    def at_test_pixels(self, fit, test):
        gauges, grid, work = self.gauges.take(fit), self.dem.grid, Work()
        sites, pixels = sites_and_pixels(gauges.network, self.dem, grid, work)
        drift = ExternalDrift(or_else(self.on_dem_grid, self.raw)[:, fit], pixels.height)
        model = GaugeModel.fit(gauges, sites, drift, 0, work, raster_around(self.raster, self.dem, gauges))
        targets = sites_and_pixels(self.gauges.network.take(test), self.dem, grid, work)[1]
        drift = ExternalDrift(self.on_dem_grid[:, test], targets.height)
        return or_else(model.predict(targets, slice(None), drift).mean, drift.values)

    def from_whole_map(self, fit, test):
        sink = ArraySink()
        merge_gauges(self.raster, self.gauges.take(fit), sink, Work(), dem=self.dem, grid=self.dem.grid)
        return sample(sink.stack, self.gauges.network.take(test))

    def rmse(self, prefix, estimate):
        """Of the merged map and of the raw raster, over the splits whose names start with `prefix`."""
        errors = []
        for _, marks in self.splits.filter(regex=f"^{prefix}").items():
            fit, test = (marks == "fit").to_numpy(), (marks == "test").to_numpy()
            both = np.array([estimate(self, fit, test), self.raw[:, test]]) - self.gauges.values[:, test]
            errors.append(both[:, np.isfinite(both).all(axis=0)])
        return np.sqrt(np.mean(np.hstack(errors) ** 2, axis=1))


def scores(case, estimate):
    (dense, raw), (sparse, _) = case.rmse("dense", estimate), case.rmse("sparse", estimate)
    far = {side: np.divide(*case.rmse(side, estimate)) for side in case.splits.filter(regex="^far")}
    sides = ", ".join(f"{side.removeprefix('far_')} {ratio:.2f}" for side, ratio in far.items())
    return [f"{score:.2f}" for score in (raw, dense, sparse, max(far.values()))] + [sides]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--whole-maps", action="store_true")
    options = parser.parse_args()
    estimate = Case.from_whole_map if options.whole_maps else Case.at_test_pixels
    print_table(
        ["Case", "Raw RMSE, mm", "Dense", "Sparse", "Worst far side ÷ raw", "Each far side ÷ raw"],
        [[name, *scores(Case.read(options.data / name), estimate)] for name in options.cases],
    )
