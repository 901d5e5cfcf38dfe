"""Fluent summaries: the engine extracts, a language model writes, and the checker has the last word."""
