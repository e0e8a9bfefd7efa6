"""Model-written sample.

Functional style: scalers made by a factory, lambdas, recursion, tuples returned by backward,
positional-only parameters with own names, and training on one flat vector (Ws copied; views come
back). Half the squared error averaged over N rows; sample standard deviation shaped (1, D); trace
recorded after the step, shaped (n, 1); standard normal weights, the widest allowed, from a new
unseeded default_rng() per call; an unused jax import; a main guard.
"""
from functools import partial
from itertools import accumulate, pairwise

import jax.numpy as jnp
import numpy as np


def _scalers(key):
    def there(a, stats, /):
        return (a - stats[f"{key}means"]) / stats[f"{key}stds"]

    def back(a, stats, /):
        return a * stats[f"{key}stds"] + stats[f"{key}means"]

    return there, back


standardize_X, unstandardize_X = _scalers("X")
standardize_T, unstandardize_T = _scalers("T")
add_ones = lambda a: np.c_[np.ones(len(a)), a]
rmse = lambda a, b: float(np.linalg.norm(np.subtract(a, b)) / np.sqrt(np.size(a)))
_mean = partial(np.mean, axis=0, keepdims=True)
_std = partial(np.std, axis=0, ddof=1, keepdims=True)


def calc_standardize_parameters(inputs, targets, /):
    return dict(Xmeans=_mean(inputs), Xstds=_std(inputs), Tmeans=_mean(targets), Tstds=_std(targets))


def make_weights(d, widths, k, /):
    rng = np.random.default_rng()
    return [rng.standard_normal((a + 1, b)) for a, b in pairwise((d, *widths, k))]


def forward(x, weights, /):
    head, *tail = weights
    a = x @ head[1:] + head[0]
    return [z := np.tanh(a), *forward(z, tail)] if tail else [a]


def backward(x, t, weights, /):
    def descend(x, head, *tail):
        a = x @ head[1:] + head[0]
        if tail:
            upstream, later = descend(np.tanh(a), *tail)
            da = upstream * (1 - np.tanh(a) ** 2)
        else:
            da, later = (a - t) / len(t), ()
        return da @ head[1:].T, (np.vstack([da.sum(0), x.T @ da]), *later)

    return descend(x, *weights)[1]


def train_sgd(inputs, targets, weights, eta, steps, /):
    stats = calc_standardize_parameters(inputs, targets)
    x, t = standardize_X(inputs, stats), standardize_T(targets, stats)
    theta = np.concatenate(weights, axis=None)
    spans = pairwise(accumulate((w.size for w in weights), initial=0))
    views = [theta[i:j].reshape(w.shape) for (i, j), w in zip(spans, weights)]
    trace = np.empty((steps, 1))
    for i in range(steps):
        theta -= eta * np.concatenate(backward(x, t, views), axis=None)
        trace[i] = rmse(use(inputs, views, stats)[-1], targets)
    return views, stats, trace


def use(inputs, weights, stats, /):
    *zs, y = forward(standardize_X(inputs, stats), weights)
    return zs + [unstandardize_T(y, stats)]


if __name__ == "__main__":
    grid = np.linspace(-2, 2, 40)[:, None]
    print(train_sgd(grid, np.sin(3 * grid), make_weights(1, [8, 8], 1), 0.05, 2000)[2][-1])
