"""From the files that a student hands in to code that is ready to load. Nothing here runs it."""

from grader.intake.archives import unpack
from grader.intake.disk import read, with_neighbours
from grader.intake.inference import infer
from grader.intake.notebooks import from_cells
from grader.intake.preparation import prepare

__all__ = ["from_cells", "infer", "prepare", "read", "unpack", "with_neighbours"]
