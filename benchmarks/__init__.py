"""Measurements of speed and quality. Each module is a script that takes the data folder."""
