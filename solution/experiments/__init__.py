"""One module per assignment, each run by `python -m solution NAME --out DIR`."""
