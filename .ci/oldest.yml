# The libraries of QGIS's older macOS bundle, without QGIS. Like the bundle, it has no charset-normalizer.
name: climate-downscaling-oldest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.9
  - numpy=1.20
  - scipy=1.5
  - matplotlib-base=3.3
  - scikit-learn=0.23
  - threadpoolctl=2.1
  - pandas=1.3
  - gdal=3.3
  - pyproj
  - jinja2
  - pytest
  - pytest-xdist
