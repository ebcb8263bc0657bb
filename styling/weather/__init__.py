"""Forecasts and places from Open-Meteo, with an estimate for when there is none."""
