import numpy as np
from numpy.typing import NDArray

from gistline.text.arrays import Floats, Ints

def predict(
    table: NDArray[np.float32],
    cut_features: Ints,
    cuts: NDArray[np.float32],
    features: Ints,
    ranks: NDArray[np.uint8],
    leaves: NDArray[np.float32],
) -> Floats: ...
