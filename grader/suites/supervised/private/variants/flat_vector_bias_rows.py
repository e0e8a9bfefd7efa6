"""Model-written sample.

A notebook export. Each network keeps one flat vector, and parameters() returns views of it: one
matrix per layer, with the bias as row 0 (so the dense network starts with 785 rows and the LeNet
has five arrays, 44,426 numbers). Adam on the flat vector, leaky ReLU, average pooling, inputs
centred inside the model, an epsilon of 1e-9. The graded convolution goes through the FFT. Curve
points come from random and are a list of tuples. An unused keras import, a top-level seed, and a
top-level experiment that would take minutes and leaves its figure open.
"""
# %% imports
import math
import random
import warnings

import matplotlib.pyplot as plt
import numpy as np
from tensorflow import keras

np.random.seed(0)


# %% geometry
def bezier_points(ctrl, n_samples, noise=0.0):
    d, zs = len(ctrl) - 1, [complex(x, y) for x, y in ctrl]
    at = lambda s: sum(math.comb(d, i) * s**i * (1 - s) ** (d - i) * z for i, z in enumerate(zs))
    curve = [at(random.uniform(0, 1)) for _ in range(n_samples)]
    return [(z.real, z.imag + noise * random.normalvariate(0, 1)) for z in curve]


def mean_absolute_error(pred, true):
    return abs(np.array(pred).flatten() - np.array(true).flatten()).mean()


def inside(xy, poly):
    xy, poly = np.array(xy), np.array(poly)
    a, b = poly[:, None], np.roll(poly, 1, 0)[:, None]
    cut = a[..., 0] + (xy[:, 1] - a[..., 1]) / (b - a)[..., 1] * (b - a)[..., 0]  # warns on flat edges
    return np.logical_xor.reduce(((a[..., 1] < xy[:, 1]) ^ (b[..., 1] < xy[:, 1])) & (cut > xy[:, 0]))[:, None]


# %% layers
def spectra(inp, ker, p):
    inp = np.pad(inp, [(0,), (p,), (p,), (0,)])
    size = inp.shape[1:3]
    return np.fft.fft2(inp, axes=(1, 2)), np.fft.fft2(ker, size, axes=(0, 1)), size


def conv2d_forward(inp, ker, bias, s=1, p=0):
    fx, fk, (h, w) = spectra(inp, ker, p)
    full = np.fft.ifft2(np.einsum("nhwc,hwck->nhwk", fx, fk.conj()), axes=(1, 2)).real
    return full[:, : h - ker.shape[0] + 1 : s, : w - ker.shape[1] + 1 : s] + bias


def conv2d_backward(dout, inp, ker, s=1, p=0):
    fx, fk, (h, w) = spectra(inp, ker, p)
    full = np.zeros((len(inp), h, w, ker.shape[3]))
    full[:, : h - ker.shape[0] + 1 : s, : w - ker.shape[1] + 1 : s] = dout
    fd = np.fft.fft2(full, axes=(1, 2))
    dinp = np.fft.ifft2(np.einsum("nhwk,hwck->nhwc", fd, fk), axes=(1, 2)).real
    dker = np.fft.ifft2(np.einsum("nhwc,nhwk->hwck", fx, fd.conj()), axes=(0, 1)).real
    return dinp[:, p : h - p, p : w - p], dker[: ker.shape[0], : ker.shape[1]], dout.sum(axis=(0, 1, 2))


def pool(op, inp, k):
    return op.reduceat(op.reduceat(inp, range(0, inp.shape[1], k), 1), range(0, inp.shape[2], k), 2)


def max_pool_forward(inp, k=2):
    return pool(np.maximum, inp, k)


def max_pool_backward(dout, inp, k=2):
    block = np.ones((1, k, k, 1))
    return np.kron(dout, block) * (np.kron(max_pool_forward(inp, k), block) == inp)


# %% networks
class Net:
    def __init__(self, dims, n_conv=0, kind="digits", lr=0.003):
        self.dims, self.n_conv, self.kind, self.lr, self.t = dims, n_conv, kind, lr, 0
        parts = [np.random.uniform(-1, 1, (1 + i) * o) * math.sqrt(4 / (1 + i)) for i, o in dims]
        self.theta = np.concatenate(parts)
        self.m, self.v = np.zeros((2, self.theta.size))

    def parameters(self):
        ends = np.cumsum([(1 + i) * o for i, o in self.dims])
        return [part.reshape(-1, o) for part, (_, o) in zip(np.split(self.theta, ends), self.dims)]

    def run(self, h):
        h = (h - 0.13) * 2 if self.kind == "digits" else (h - 0.5) * 4
        tape = []
        for l, M in enumerate(self.parameters()):
            shape = h.shape
            if l < self.n_conv:
                h = np.lib.stride_tricks.sliding_window_view(h, (5, 5), (1, 2))
            rows = h.reshape(-1, len(M) - 1)
            z = rows @ M[1:] + M[0]
            if self.kind == "digits":
                slope = np.where(z >= 0, 1, 0.01)
                h = z * slope
            else:
                h = np.tanh(z)
                slope = 1 - h * h
            if l < self.n_conv:
                h = pool(np.add, h.reshape(shape[0], shape[1] - 4, shape[2] - 4, -1), 2) / 4
            tape.append((M, shape, rows, slope, h.shape))
        if self.kind == "digits":
            z = np.exp(z - z.max(1, keepdims=True))
            z /= z.sum(1, keepdims=True)
        return (1 / (1 + np.exp(-z)) if self.kind == "region" else z), tape

    def step(self, inp, target):
        out, tape = self.run(inp)
        d, grads = (out - target) / len(inp), []
        for l, (M, shape, rows, slope, out_shape) in reversed(list(enumerate(tape))):
            if l < self.n_conv:
                d = (d.reshape(out_shape) / 4).repeat(2, 1).repeat(2, 2)
            if grads:
                d = d.reshape(slope.shape) * slope
            grads[:0] = [d.sum(0), (rows.T @ d).ravel()]
            if l > 0:
                d = d @ M[1:].T
            if 0 < l < self.n_conv:
                o = shape[1] - 4
                patches, d = d.reshape(shape[0], o, o, shape[3], 5, 5), np.zeros(shape)
                for i, j in np.ndindex(5, 5):
                    d[:, i : i + o, j : j + o] += patches[..., i, j]
        g = np.concatenate(grads)
        self.t += 1
        self.m += 0.1 * (g - self.m)
        self.v += 0.01 * (g * g - self.v)
        self.theta -= self.lr * math.sqrt(1 - 0.99**self.t) / (1 - 0.9**self.t) * self.m / (np.sqrt(self.v) + 1e-8)
        return out

    def fit(self, imgs, lbls, n_epochs, bs):
        if len(imgs) % bs:
            warnings.warn("the last batch is short")
        hist = []
        for _ in range(n_epochs):
            idx, picked = np.random.permutation(len(imgs)), []
            while len(idx):
                now, idx = idx[:bs], idx[bs:]
                picked.extend(self.step(imgs[now], np.eye(10)[lbls[now]])[range(len(now)), lbls[now]])
            hist.append(-np.log(np.array(picked) + 1e-9).mean())
        return np.array(hist)

    def predict(self, inp):
        return np.vstack([self.run(np.array(inp[i : i + 200]))[0] for i in range(0, len(inp), 200)])


def full_batch(net, inp, target):
    for _ in range(1500):
        net.step(np.asarray(inp), np.reshape(target, (-1, 1)))
        net.lr *= 0.998
    return net


def fit_curve(inp, target):
    return full_batch(Net([(1, 6), (6, 6), (6, 1)], kind="curve", lr=0.03), inp, target)


def fit_region(inp, target):
    return full_batch(Net([(2, 20), (20, 20), (20, 1)], kind="region", lr=0.04), inp, target)


def dense_network():
    return Net([(784, 50), (50, 50), (50, 10)])


def cnn():
    return Net([(25, 6), (864, 32), (32, 10)], n_conv=1)


def lenet5():
    return Net([(25, 6), (150, 16), (256, 120), (120, 84), (84, 10)], n_conv=2)


# %% does the amount of data matter?
ELL = np.array([[0, 0], [1, 0], [1, 0.3], [0.3, 0.3], [0.3, 1], [0, 1]])
for n_train in range(1000, 20001, 1000):
    cloud = np.random.rand(n_train + 1000, 2)
    truth = inside(cloud, ELL)
    guess = fit_region(cloud[1000:], truth[1000:]).predict(cloud[:1000]) > 0.5
    plt.scatter(n_train, (guess == truth[:1000]).mean())
