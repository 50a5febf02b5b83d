"""Coarse rasters to fine ones."""
