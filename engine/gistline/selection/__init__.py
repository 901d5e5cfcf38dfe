"""Choosing sentences within a budget. Knows only numbers: scores, costs and matrices."""
