"""Get data ready."""
