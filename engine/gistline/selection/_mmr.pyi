from gistline.text.arrays import Flags, Floats, Ints

def pick(
    starts: Ints,
    terms: Ints,
    values: Floats,
    width: int,
    scores: Floats,
    costs: Ints,
    groups: Ints,
    budgets: Ints,
    relevance_weight: float,
) -> Flags: ...
