"""Names for the arrays that pass between Python and the compiled kernels."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Hashes = NDArray[np.uint64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
CodePoints = NDArray[np.uint32]

Span = tuple[int, int]
"""Start and end offsets into a `str`."""
