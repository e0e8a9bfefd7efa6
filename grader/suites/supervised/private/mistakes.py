"""Known mistakes. A hint is given only where the mistake reproduces the student's answer."""

from .layer_mistakes import *  # noqa: F403
from .network_mistakes import *  # noqa: F403
from .plane_mistakes import *  # noqa: F403
