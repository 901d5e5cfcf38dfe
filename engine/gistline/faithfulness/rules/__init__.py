"""Checks that need no model. A rule is a function from a `Case` to its objections."""

from gistline.faithfulness.rules import figures, names, negation, quotations
from gistline.faithfulness.rules.case import Rule

RULES: tuple[Rule, ...] = (figures.check, names.check, negation.check, quotations.check)
