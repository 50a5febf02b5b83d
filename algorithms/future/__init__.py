"""Toolbox group: maps of the future."""
