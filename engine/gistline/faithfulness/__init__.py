"""Checking a summary against its source: claims, evidence, rules, entailment and verdicts."""
