"""Measurements, and the recipe of the shipped model."""
