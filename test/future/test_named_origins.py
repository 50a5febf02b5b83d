from pathlib import Path

import pytest

from climate_downscaling.core.data.grid import LONLAT, Grid
from climate_downscaling.core.data.stack import Header
from climate_downscaling.core.io.grids.handles import GridFile
from climate_downscaling.core.io.grids.origins import with_named_origin


def origin_of(path):
    path = Path("/study_rcp45") / path
    header = Header(path.name, Grid(LONLAT, 0, 0, 1, 1, 1, 1))
    return with_named_origin(header, GridFile(path, path.name, str(path))).origin


@pytest.mark.parametrize(
    ("path", "run"),
    [
        ("tas_Amon_MPI-ESM1-2-HR_ssp585_r10i1p1f1_gn_207001-207412.nc", "MPI-ESM1-2-HR ssp585 r10i1p1f1"),
        ("pr_day_NorESM2-MM_historical_r1i1p1f1_gr1_19900101-19991231_v20191108.nc", "NorESM2-MM historical r1i1p1f1"),
        (
            "pr_EUR-11_ICHEC-EC-EARTH_rcp85_r12i1p1_KNMI-RACMO22E_v1_mon_207101-208012.nc",
            "ICHEC-EC-EARTH_KNMI-RACMO22E rcp85 r12i1p1",
        ),
        ("racmo_pr_historical.nc", "racmo historical "),
        ("cnrm_cm5_rcp85/pr.nc", "cnrm_cm5 rcp85 "),
        ("MIROC6/ssp5_8_5/tasmax.nc", "MIROC6 ssp585 "),
        ("Rain CanESM5 SSP2-4.5 (1).tif", "CanESM5 ssp245 "),
        ("chirps_historical.tif", "  "),
        ("historical/rain.tif", "  "),
        ("dem.tif", "  "),
        ("CHELSA_pr_01_1981-2010_V.2.1.tif", "  "),
    ],
)
def test_names_give_the_run_and_observations_have_none(path, run):
    origin = origin_of(path)
    assert f"{origin.model} {origin.scenario} {origin.member}" == run


def test_names_give_the_years_of_normals():
    assert origin_of("CHELSA_pr_01_1981-2010_V.2.1.tif").period == ("1981", "2010")
    assert origin_of("wc2.1_30s_prec_01.tif").period == ("1970", "2000")
    assert origin_of("normals.tif").period == ()
