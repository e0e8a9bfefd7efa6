"""Rules that move parameters, in place, against their gradients."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array


class GradientDescent:
    """parameter -= rate * gradient."""

    def __init__(self, parameters: Sequence[Array]) -> None:
        self.parameters = parameters

    def step(self, gradients: Sequence[Array], rate: float) -> None:
        """Take one step. To save a copy of every array, this may overwrite the gradients."""
        for parameter, gradient in zip(self.parameters, gradients, strict=True):
            gradient *= rate
            parameter -= gradient


class Adam(GradientDescent):
    """parameter -= rate * mean(gradient) / sqrt(mean(gradient^2)), with running means.

    Every parameter moves by about `rate`, however large or small its gradient is
    (Kingma and Ba, 2015).
    """

    def __init__(self, parameters: Sequence[Array]) -> None:
        super().__init__(parameters)
        self.means = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]
        self.n_steps = 0

    def step(self, gradients: Sequence[Array], rate: float) -> None:
        self.n_steps += 1
        # The latest gradient's share of each mean: all at first, settling at 0.1 and 0.001.
        fast = 0.1 / (1 - 0.9**self.n_steps)
        slow = 0.001 / (1 - 0.999**self.n_steps)
        directions = []
        for gradient, mean, square in zip(gradients, self.means, self.squares, strict=True):
            mean += fast * (gradient - mean)
            square += slow * (gradient**2 - square)
            directions.append(mean / (np.sqrt(square) + 1e-8))
        super().step(directions, rate)
