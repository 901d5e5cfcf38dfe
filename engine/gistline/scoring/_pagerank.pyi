from gistline.text.arrays import Floats, Ints

class Graph:
    size: int

class SharedTerms(Graph):
    def __init__(self, starts: Ints, terms: Ints, values: Floats, width: int) -> None: ...

class Edges(Graph):
    def __init__(self, starts: Ints, targets: Ints, weights: Floats) -> None: ...

def pagerank(graph: Graph, prior: Floats, damping: float) -> Floats: ...
