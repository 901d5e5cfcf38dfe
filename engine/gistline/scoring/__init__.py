"""Sentence scores and term weights. Knows nothing of budgets."""
