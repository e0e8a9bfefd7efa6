"""Model-written sample.

No classes: layers are closures and a model is a SimpleNamespace. Momentum, Glorot uniform weights,
tanh and average pooling throughout, a padded LeNet (61,706) and a CNN whose convolution has stride
2 and no pooling. A fresh unseeded default_rng() per use, sorted curve points, matplotlib's Path for
inside, (n,) predictions, a clip at 1e-7 and a dropped short batch. The input gradient of a
convolution comes from bincount over gathered indices. Own parameter names.
"""
from types import SimpleNamespace

import numpy as np
from matplotlib.path import Path
from numpy.random import default_rng


def bezier_points(knots, count, sigma=0.0):
    u = np.sort(default_rng().uniform(size=count))[:, None]
    blend = lambda ps: ps[0] if len(ps) == 1 else blend((1 - u) * ps[:-1] + u * ps[1:])
    return blend(np.asarray(knots, float)[:, None]) + default_rng().normal(size=(count, 2)) * [0, sigma]


mean_absolute_error = lambda a, b: float(np.mean(np.abs(np.ravel(a) - np.ravel(b))))


def inside(queries, outline):
    return Path(np.vstack([outline, outline[:1]]), closed=True).contains_points(queries)


def gather(x, kernel, step, pad):
    """The patches of x, and the function that sends their gradient back to x."""
    (n, h, w, c), (kh, kw) = x.shape, kernel.shape[:2]
    ids = np.pad(np.arange(h * w * c).reshape(h, w, c) + 1, [(pad, pad), (pad, pad), (0, 0)])
    ids = np.lib.stride_tricks.sliding_window_view(ids, (kh, kw, c))[::step, ::step, 0]
    patches = np.c_[np.zeros(n), x.reshape(n, -1)].take(ids.ravel(), axis=1)  # slot 0 is the padding
    scatter = lambda g: np.reshape(
        [np.bincount(ids.ravel(), row, h * w * c + 1)[1:] for row in g.reshape(n, -1)], x.shape
    )
    return patches.reshape(-1, kh * kw * c), (n, *ids.shape[:2], -1), scatter


def convolve(x, kernel, offset, step, pad):
    patches, shape, scatter = gather(x, kernel, step, pad)
    matrix = kernel.reshape(patches.shape[1], -1)

    def back(g):
        g = g.reshape(len(patches), -1)
        return scatter(g @ matrix.T), (patches.T @ g).reshape(kernel.shape), g.sum(0)

    return (patches @ matrix + offset).reshape(shape), back


def conv2d_forward(x, kernel, offset, step=1, pad=0):
    return convolve(x, kernel, offset, step, pad)[0]


def conv2d_backward(g, x, kernel, step=1, pad=0):
    return convolve(x, kernel, 0, step, pad)[1](g)


corners = lambda x, k: [x[:, i::k, j::k] for i in range(k) for j in range(k)]
enlarge = lambda x, k: x.repeat(k, 1).repeat(k, 2)


def max_pool_forward(x, k=2):
    return np.maximum.reduce(corners(x, k))


def max_pool_backward(g, x, k=2):
    return np.where(x == enlarge(max_pool_forward(x, k), k), enlarge(g, k), 0.0)


def glorot(*shape):
    bound = np.sqrt(6 / (np.prod(shape[:-2]) * (shape[-2] + shape[-1])))
    return [default_rng().uniform(-bound, bound, shape), np.zeros(shape[-1])]


def affine(x, w, b):
    flat = x.reshape(len(x), -1)
    return flat @ w + b, lambda g: ((g @ w.T).reshape(x.shape), flat.T @ g, g.sum(0))


def squash(x):
    y = np.tanh(x)
    return y, lambda g: (g * (1 - y * y),)


dense = lambda *shape: (affine, glorot(*shape))
conv = lambda *shape, step=1, pad=0: (lambda x, w, b: convolve(x, w, b, step, pad), glorot(*shape))
TANH = (squash, ())
AVERAGE = (lambda x: (sum(corners(x, 2)) / 4, lambda g: (enlarge(g / 4, 2),)), ())


def network(link, rate, *layers):
    weights = [w for _, ws in layers for w in ws]
    velocity = [np.zeros_like(w) for w in weights]

    def forward(x):
        backs = []
        for apply, ws in layers:
            x, back = apply(x, *ws)
            backs.append(back)
        return link(x), backs

    def step(x, target):
        out, backs = forward(x)
        g, grads = (out - target) / len(x), []
        for back in backs[::-1]:
            g, *own = back(g)
            grads = own + grads
        for w, v, grad in zip(weights, velocity, grads):
            v *= 0.9
            v -= rate * grad
            w += v
        return out

    return (lambda x: forward(x)[0]), step, weights


def fit_small(x, y, link, rate, width, steps):
    x, y = np.asarray(x), np.reshape(y, (-1, 1))
    centre, spread = x.mean(0), x.std(0) + 1e-9
    run, step, weights = network(link, rate, dense(x.shape[1], width), TANH, dense(width, width), TANH, dense(width, 1))
    weights[1] += default_rng().normal(0, 0.5, width)
    for rows in default_rng().integers(len(x), size=(steps, 128)):
        step((x[rows] - centre) / spread, y[rows])
    return SimpleNamespace(predict=lambda new: run((new - centre) / spread)[:, 0])


def fit_curve(xs, ys):
    return fit_small(xs, ys, lambda z: z, 0.05, 12, 4000)


def fit_region(xs, flags):
    return fit_small(xs, flags, lambda z: np.exp(-np.logaddexp(0, -z)), 0.1, 24, 6000)


def classifier(*layers):
    softmax = lambda z: np.exp(z - np.logaddexp.reduce(z, 1)[:, None])
    run, step, weights = network(softmax, 0.03, *layers)

    def epoch(images, digits, size):
        size = min(size, len(images))
        for rows in default_rng().permutation(len(images))[: len(images) // size * size].reshape(-1, size):
            p = step(images[rows], np.eye(10)[digits[rows]])
            yield -np.log(p[np.arange(size), digits[rows]].clip(1e-7, 1)).mean()

    return SimpleNamespace(
        fit=lambda images, digits, passes, size: tuple(np.mean([*epoch(images, digits, size)]) for _ in range(passes)),
        predict=lambda images: np.vstack([run(images[i : i + 64]) for i in range(0, len(images), 64)]),
        parameters=lambda: list(weights),
    )


def dense_network():
    return classifier(dense(784, 64), TANH, dense(64, 10))


def cnn():
    return classifier(conv(4, 4, 1, 10, step=2), TANH, dense(13 * 13 * 10, 10))


def lenet5():
    return classifier(
        conv(5, 5, 1, 6, pad=2), TANH, AVERAGE, conv(5, 5, 6, 16), TANH, AVERAGE,
        dense(400, 120), TANH, dense(120, 84), TANH, dense(84, 10),
    )
