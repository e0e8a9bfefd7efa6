from numpy.random import Generator

from grader import expect

from ..cases import Case
from . import oracle


@expect.shared(hidden=True)
def cases(rng: Generator) -> dict[str, Case]:
    """One set for every part, so that a bug which excuses a later part is charged in its own."""
    return {name: oracle.case(rng, name) for name in oracle.SHAPES}
