"""Pixels in, findings out: no Django and no database."""

import os

# Read as numpy loads. The heads are too small to gain from threads, which would fight the workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
