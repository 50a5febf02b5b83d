from .gradients import without_gradients  # noqa: F401
