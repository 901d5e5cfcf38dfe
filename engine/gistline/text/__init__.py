"""Markup to prose blocks to sentences to terms, kept up under edits. Knows nothing of scores."""
