"""The rubric: every point, limit and hidden flag, read from YAML and checked."""

from grader.rubric.export import dump, fingerprint, schema
from grader.rubric.loader import PACKAGED, Rubric, load

SCHEMA_FILE = PACKAGED.parent / "grader" / "rubric" / "rubric.schema.json"

__all__ = ["PACKAGED", "SCHEMA_FILE", "Rubric", "dump", "fingerprint", "load", "schema"]
