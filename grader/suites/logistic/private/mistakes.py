"""Naming the mistake in a function, by finding the one that reproduces its answers."""

from .batch_mistakes import *  # noqa: F403
from .rate_mistakes import *  # noqa: F403
from .stochastic_mistakes import *  # noqa: F403
