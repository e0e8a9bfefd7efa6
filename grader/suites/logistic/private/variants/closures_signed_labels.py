"""Model-written sample.

Both optimizers are closures from one factory, and the maths uses labels of -1 and +1. An exact
loss; a fresh unseeded default_rng() per epoch, drawing with replacement; errors after the step,
returned as tuples. The rates are numpy floats. The legend holds bare numbers under a title, beside
a chance-level line that it does not name; the figure is shown, then everything is closed.
"""
from functools import reduce
from itertools import accumulate

import numpy as np
from matplotlib import pyplot

softplus = lambda a: np.logaddexp(0.0, a)
sigmoid = lambda a: np.exp(-softplus(np.negative(a)))
signed = lambda design, y: design * (2 * y - 1)[:, None]
cross_entropy = lambda theta, design, y: softplus(-signed(design, y) @ theta).mean()


def optimizer_from(make_pass):
    def optimize(design, y, theta0, alpha, passes):
        one_pass = make_pass(signed(design, y), alpha)
        path = list(accumulate(range(passes), lambda theta, _: one_pass(theta), initial=theta0))
        return path[-1], tuple(cross_entropy(theta, design, y) for theta in path[1:])

    return optimize


@optimizer_from
def gradient_descent(A, alpha):
    return lambda theta: theta + alpha * sigmoid(-A @ theta) @ A / len(A)


@optimizer_from
def stochastic_gradient_descent(A, alpha):
    step = lambda theta, a: theta + alpha * sigmoid(-a.dot(theta)) * a
    return lambda theta: reduce(step, np.random.default_rng().choice(A, len(A)), theta)


def compare_rates(optimize, design, y):
    alphas = np.array([0.5, 0.3, 0.1, 0.05, 0.01])
    runs = {a: optimize(design, y, np.r_[0.1, 0.0, 0.0], a, 500)[1] for a in alphas}
    _, ax = pyplot.subplots()
    for a, run in runs.items():
        ax.plot(run, ".-", markersize=2, linewidth=0.6, label=a)
    ax.axhline(np.log(2), color="grey", linestyle=":")
    ax.legend(title="step size α")
    ax.set_xlabel("k")
    ax.set_ylabel("J(θ)")
    pyplot.show()
    pyplot.close("all")
    return runs
