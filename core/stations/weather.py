from .settings import StationSettings as Settings  # noqa: F401
