"""Seasonal forecasts."""
