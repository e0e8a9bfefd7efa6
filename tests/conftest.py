import os

# Before numpy loads: with a test on every core, its threads would only spin against each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
