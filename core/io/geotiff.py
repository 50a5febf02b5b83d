"""Stacks out, as tiled and compressed float32 GeoTIFF with a band for each date."""

from __future__ import annotations

from contextlib import AbstractContextManager, suppress
from pathlib import Path
from types import TracebackType

import numpy as np
from osgeo import gdal

from ..data.grid import Window
from ..data.stack import Header, Sink
from ..spatial.crs import parse_crs
from ..text import DownscalingError
from .gdal_errors import gdal_errors
from .staging import cannot_write
from .tags import to_tags

# Metadata that the reader takes back. A period's edges are seconds since 1970-01-01 of the calendar.
QUANTITY_ITEM = "long_name"
CALENDAR_ITEM = "calendar"
PERIOD_ITEMS = ("period_start", "period_end")

MAX_BANDS = 65_535
_TILE = 256
_FLUSH_PIXELS = 4_000_000


class GeoTiffSink(Sink):
    """Use it in a `with` block. Afterwards, `value_range` is a scale that suits all bands."""

    def __init__(self, path: Path | str, threads: int = 1) -> None:
        self.path, self._threads = Path(path), threads
        self.header: Header | None = None
        self._dataset: gdal.Dataset = None
        self._unflushed = 0
        self._samples: list[np.ndarray] = []
        self._sample_step = 1

    def begin(self, header: Header) -> None:
        if header.count > MAX_BANDS:
            raise DownscalingError(
                "A GeoTIFF holds at most {limit} bands, and the result has {count}. Split the run with START and END.",
                limit=MAX_BANDS,
                count=header.count,
            )
        self.header, grid = header, header.grid
        self._sample_step = max(1, int(np.sqrt(grid.size * header.count / 200_000)))
        tile_width, tile_height = (min(_TILE, -(-side // 16) * 16) for side in (grid.width, grid.height))
        options = [
            *("TILED=YES", f"BLOCKXSIZE={tile_width}", f"BLOCKYSIZE={tile_height}", "INTERLEAVE=BAND"),
            *("COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=3", "BIGTIFF=IF_SAFER", f"NUM_THREADS={self._threads}"),
        ]
        with self._writing():
            driver = gdal.GetDriverByName("GTiff")
            self._dataset = driver.Create(
                str(self.path), grid.width, grid.height, header.count, gdal.GDT_Float32, options
            )
            self._describe(header)

    def write(self, band: int, window: Window, values: np.ndarray) -> None:
        values = np.ascontiguousarray(values, np.float32)
        sample = values[:: self._sample_step, :: self._sample_step]
        self._samples.append(sample[np.isfinite(sample)])
        with self._writing():
            self._dataset.GetRasterBand(band + 1).WriteArray(values, window.column, window.row)
            self._unflushed += values.size
            if self._unflushed > _FLUSH_PIXELS:
                self._dataset.FlushCache()
                self._unflushed = 0

    @property
    def value_range(self) -> tuple[float, float] | None:
        sample = np.concatenate([np.empty(0), *self._samples])
        if not sample.size:
            return None
        low, high = np.percentile(sample, [0.1, 99.5])
        return (float(low), float(high)) if high > low else (float(sample.min()), float(sample.max()))

    def close(self) -> None:
        with self._writing():
            dataset, self._dataset = self._dataset, None
            if dataset is not None:
                dataset.FlushCache()
            del dataset

    def __enter__(self) -> GeoTiffSink:
        return self

    def __exit__(self, kind: type[BaseException] | None, _error: object, _trace: TracebackType | None) -> None:
        if kind is None:
            self.close()
        else:
            with suppress(DownscalingError):
                self.close()

    def _describe(self, header: Header) -> None:
        self._dataset.SetGeoTransform(header.grid.geotransform)
        self._dataset.SetProjection(parse_crs(header.grid.crs).to_wkt())
        items = to_tags(header)
        if header.quantity:
            items[QUANTITY_ITEM] = header.quantity
        if header.dates is not None:
            items[CALENDAR_ITEM] = header.dates.calendar
        self._dataset.SetMetadata(items)
        for index, label in enumerate(header.labels):
            band = self._dataset.GetRasterBand(index + 1)
            band.SetNoDataValue(np.nan)
            band.SetUnitType(header.unit)
            if header.dates is not None or header.band_names:
                band.SetDescription(label)
            if header.dates is not None:
                edges = (str(header.dates.start[index]), str(header.dates.end[index]))
                band.SetMetadata(dict(zip(PERIOD_ITEMS, edges)))

    def _writing(self) -> AbstractContextManager[None]:
        return gdal_errors(lambda cause: cannot_write(self.path.name, cause))
