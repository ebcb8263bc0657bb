"""Names for the arrays that pass between the stages."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# OpenCV's signatures promise no element type, so these two say what is meant without enforcing it.
Pixels: TypeAlias = NDArray[Any]  # bytes: rows by columns by RGB, or rows by columns for a mask
Floats: TypeAlias = NDArray[Any]  # 32-bit
Flags: TypeAlias = NDArray[np.bool_]
