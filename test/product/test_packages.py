"""The zip, the wheel and a git URL, installed and used away from the checkout."""

import re
import subprocess
import sys
import zipfile
from configparser import ConfigParser

import pytest
from checkout import PACKAGE, ROOT, QgisProcess
from raster_files import read_raster


@pytest.fixture(scope="module")
def unzipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    subprocess.run(["make", "zip", f"DIST={folder}"], cwd=ROOT, check=True, capture_output=True)
    archive = folder / f"{PACKAGE}.zip"
    assert archive.stat().st_size < 25e6
    zipfile.ZipFile(archive).extractall(folder)
    return folder / PACKAGE


def test_the_zip_holds_only_what_the_plugin_repository_allows(unzipped):
    files = [path for path in unzipped.rglob("*") if path.is_file()]
    assert (unzipped / "LICENSE") in files
    assert [*unzipped.rglob(".*"), *(path for path in files if path.stat().st_mode & 0o111)] == []
    assert [path for path in files if path.read_bytes()[:2] == b"#!" or path.suffix in (".pyc", ".so")] == []
    assert sum(path.stat().st_size for path in files if "sample_data" in path.parts) < 3e6


def test_the_zip_runs_the_main_job_from_a_clean_profile(unzipped, tmp_path):
    sample = unzipped / "sample_data" / "gauges"
    inputs = {"INPUT": sample / "coarse_rain.tif", "DEM": sample / "dem.tif", "END": "1995-02"}
    inputs |= {"STATIONS": sample / "stations.csv", "OBSERVATIONS": sample / "rain.csv"}
    outputs = {"OUTPUT": tmp_path / "fine.tif", "REPORT": tmp_path / "report.html"}
    done = QgisProcess(tmp_path / "qgis", unzipped).run("downscaleraster", **inputs, **outputs)
    assert done.returncode == 0, done.stderr
    assert read_raster(outputs["OUTPUT"]).shape[1:] == read_raster(inputs["DEM"]).shape[1:]
    assert "Scores at the gauges" in outputs["REPORT"].read_text(encoding="utf-8")


def pip(*words):
    """Offline: the environment has the dependencies."""
    command = [sys.executable, "-m", "pip", *words, "--no-deps", "--no-build-isolation", "--no-index"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_what_runs_the_manuals_example_without_qgis(tmp_path, source):
    pytest.importorskip("hatchling")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip("wheel", "--wheel-dir", tmp_path / "dist", ROOT)
        (package,) = (tmp_path / "dist").glob("*.whl")
    pip("install", "--target", tmp_path, package)
    (tmp_path / "sample_data").symlink_to(tmp_path / PACKAGE / "sample_data")
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8"), re.DOTALL)
    script = f"import sys\nsys.modules['qgis'] = sys.modules['PyQt5'] = None\n{example[1]}\n"
    script += f"from osgeo import gdal\nprint(gdal.GetUseExceptions(), sys.modules['{PACKAGE}'].__file__)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1] == f"0 {tmp_path / PACKAGE / '__init__.py'}"
    assert read_raster(tmp_path / "out" / "temperature.tif").shape == (12, 99, 135)


def test_the_version_is_the_same_everywhere():
    metadata = ConfigParser()
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    version = metadata["general"]["version"]
    lines = {
        "pyproject.toml": f'version = "{version}"',
        "CITATION.cff": f"version: {version}",
        "CHANGELOG.md": f"## {version}",
    }
    assert [name for name, line in lines.items() if line not in (ROOT / name).read_text(encoding="utf-8")] == []
