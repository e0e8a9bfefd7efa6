"""Model-written sample.

Nested loops in the graded layers, the random module, plain lists as results, globals and printing.
Networks have hand-written passes and plain SGD, ReLU with slope 0 at zero, max pooling, a LeNet
without padding (44,426) and an epsilon of 1e-5. parameters() gives the live arrays, all weights
before all biases. An unguarded top-level experiment plots and shows a figure.
"""
import random

import matplotlib.pyplot as plt
import numpy as np

LEARNING_RATE = 0.1
models_made = 0


def bezier_points(pts, how_many, noise=0.0):
    result = []
    for i in range(how_many):
        u = random.random()
        level = [[p[0], p[1]] for p in pts]
        while len(level) > 1:
            level = [[a[0] + u * (b[0] - a[0]), a[1] + u * (b[1] - a[1])] for a, b in zip(level, level[1:])]
        result.append([level[0][0], level[0][1] + random.gauss(0, noise)])
    return result


def mean_absolute_error(guesses, truths):
    guesses = np.ravel(guesses)
    truths = np.ravel(truths)
    total = 0
    for i in range(len(guesses)):
        total += abs(guesses[i] - truths[i])
    return total / len(guesses)


def inside(pts, corners):
    result = []
    for x, y in pts:
        crossings = 0
        for i in range(len(corners)):
            x1, y1 = corners[i - 1]
            x2, y2 = corners[i]
            if (y1 > y) != (y2 > y):
                if x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                    crossings += 1
        result.append(crossings % 2 == 1)
    return result


class SmallNet:
    def __init__(self, inputs, hidden, squash):
        self.squash = squash
        self.W1 = np.random.randn(inputs, hidden)
        self.W2 = np.random.randn(hidden, hidden) / hidden**0.5
        self.W3 = np.random.randn(hidden, 1) * 0.1
        self.b1 = np.random.randn(hidden)
        self.b2 = np.zeros(hidden)
        self.b3 = np.zeros(1)

    def run(self, x):
        self.h0 = (np.array(x) - 0.5) * 4
        self.h1 = np.tanh(self.h0.dot(self.W1) + self.b1)
        self.h2 = np.tanh(self.h1.dot(self.W2) + self.b2)
        out = self.h2.dot(self.W3) + self.b3
        if self.squash:
            out = 1 / (1 + np.exp(-out))
        return out

    def learn(self, x, y, rate):
        d3 = (self.run(x) - y) / len(x)
        d2 = d3.dot(self.W3.T) * (1 - self.h2**2)
        d1 = d2.dot(self.W2.T) * (1 - self.h1**2)
        self.W3 -= rate * self.h2.T.dot(d3)
        self.W2 -= rate * self.h1.T.dot(d2)
        self.W1 -= rate * self.h0.T.dot(d1)
        self.b3 -= rate * d3.sum(0)
        self.b2 -= rate * d2.sum(0)
        self.b1 -= rate * d1.sum(0)

    def predict(self, x):
        return [float(row[0]) for row in self.run(x)]


def fit_curve(xs, ys):
    net = SmallNet(1, 10, False)
    for step in range(5000):
        net.learn(xs, ys, 0.1)
        if step % 500 == 0:
            print("step", step, "MAE", mean_absolute_error(net.predict(xs), ys))
    return net


def fit_region(pts, answers):
    pts = np.array(pts)
    answers = np.array(answers, dtype=float).reshape(-1, 1)
    net = SmallNet(2, 24, True)
    for step in range(12000):
        pick = np.random.randint(len(pts), size=50)
        net.learn(pts[pick], answers[pick], 0.4 if step < 10000 else 0.05)
    return net


def conv2d_forward(images, filters, bias, stride=1, padding=0):
    N, H, W, C = images.shape
    FH, FW, C, K = filters.shape
    out = np.zeros((N, (H + 2 * padding - FH) // stride + 1, (W + 2 * padding - FW) // stride + 1, K))
    for n, i, j, k in np.ndindex(out.shape):
        total = bias[k]
        for a in range(FH):
            for b in range(FW):
                row = i * stride + a - padding
                col = j * stride + b - padding
                if 0 <= row < H and 0 <= col < W:
                    for c in range(C):
                        total += images[n, row, col, c] * filters[a, b, c, k]
        out[n, i, j, k] = total
    return out.tolist()


def conv2d_backward(grad, images, filters, stride=1, padding=0):
    N, H, W, C = images.shape
    FH, FW, C, K = filters.shape
    d_images = np.zeros(images.shape)
    d_filters = np.zeros(filters.shape)
    d_bias = [0.0] * K
    for n, i, j, k in np.ndindex(grad.shape):
        g = grad[n, i, j, k]
        d_bias[k] += g
        for a in range(FH):
            for b in range(FW):
                row = i * stride + a - padding
                col = j * stride + b - padding
                if 0 <= row < H and 0 <= col < W:
                    for c in range(C):
                        d_images[n, row, col, c] += g * filters[a, b, c, k]
                        d_filters[a, b, c, k] += g * images[n, row, col, c]
    return [d_images.tolist(), d_filters.tolist(), d_bias]


def max_pool_forward(images, size=2):
    N, H, W, C = images.shape
    out = np.zeros((N, H // size, W // size, C))
    for n, i, j, c in np.ndindex(out.shape):
        out[n, i, j, c] = images[n, i * size : (i + 1) * size, j * size : (j + 1) * size, c].max()
    return out


def max_pool_backward(grad, images, size=2):
    out = np.zeros(images.shape)
    for n, i, j, c in np.ndindex(grad.shape):
        best = images[n, i * size : (i + 1) * size, j * size : (j + 1) * size, c].argmax()
        out[n, i * size + best // size, j * size + best % size, c] = grad[n, i, j, c]
    return out


# The loops above were far too slow for MNIST, so the networks have their own convolution.
class DigitNet:
    def __init__(self, channels, sizes):
        global models_made
        models_made += 1
        self.convs = len(channels) - 1
        self.W = []
        for i in range(self.convs):
            self.W.append(np.random.randn(25 * channels[i], channels[i + 1]))
        for i in range(len(sizes) - 1):
            self.W.append(np.random.randn(sizes[i], sizes[i + 1]))
        for w in self.W:
            w *= (1.5 / len(w)) ** 0.5
        self.b = [np.zeros(w.shape[1]) for w in self.W]

    def parameters(self):
        return self.W + self.b

    def forward(self, x):
        saved = []
        for k in range(len(self.W)):
            shape = x.shape
            if k < self.convs:
                m = shape[1] - 4
                pieces = [x[:, a : a + m, b : b + m] for a in range(5) for b in range(5)]
                flat = np.concatenate(pieces, axis=3).reshape(-1, len(self.W[k]))
                z = (flat.dot(self.W[k]) + self.b[k]).reshape(len(x), m // 2, 2, m // 2, 2, -1)
                x = np.maximum(z.max(axis=2).max(axis=3), 0)
            else:
                flat = x.reshape(len(x), -1)
                z = flat.dot(self.W[k]) + self.b[k]
                x = np.maximum(z, 0)
            saved.append((shape, flat, z, x))
        e = np.exp(z - z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True), saved

    def backward(self, d, saved):
        for k in range(len(self.W) - 1, -1, -1):
            shape, flat, z, out = saved[k]
            if k < len(self.W) - 1:
                d = d * (out > 0)
            if k < self.convs:
                winners = z == out[:, :, None, :, None]
                share = d / np.maximum(winners.sum(axis=2).sum(axis=3), 1)
                d = (winners * share[:, :, None, :, None]).reshape(len(flat), -1)
            back = d.dot(self.W[k].T) if k > 0 else None
            self.W[k] -= LEARNING_RATE * flat.T.dot(d)
            self.b[k] -= LEARNING_RATE * d.sum(axis=0)
            if k >= self.convs and k > 0:
                d = back.reshape(shape)
            elif k > 0:
                m = shape[1] - 4
                back = back.reshape(shape[0], m, m, 5, 5, shape[3])
                d = np.zeros(shape)
                for a in range(5):
                    for b in range(5):
                        d[:, a : a + m, b : b + m] += back[:, :, :, a, b]

    def fit(self, images, digits, rounds, per_batch):
        losses = []
        order = list(range(len(images)))
        for r in range(rounds):
            random.shuffle(order)
            total = 0
            for start in range(0, len(order), per_batch):
                pick = order[start : start + per_batch]
                p, saved = self.forward(images[pick])
                for i in range(len(pick)):
                    total -= np.log(p[i, digits[pick[i]]] + 1e-5)
                    p[i, digits[pick[i]]] -= 1
                self.backward(p / per_batch, saved)
                print("epoch", r, "seen", start, "loss so far", total)
            losses.append(total / len(order))
        return losses

    def predict(self, images):
        result = []
        for start in range(0, len(images), 100):
            result += self.forward(images[start : start + 100])[0].tolist()
        return result


def dense_network():
    return DigitNet([1], [784, 100, 10])


def cnn():
    return DigitNet([1, 8], [12 * 12 * 8, 10])


def lenet5():
    return DigitNet([1, 6, 16], [256, 120, 84, 10])


demo = np.array(bezier_points([[0, 0], [0.5, 0], [0.5, 1], [1, 1]], 200, 0.02))
demo_net = fit_curve(demo[:, :1], demo[:, 1:])
plt.scatter(demo[:, 0], demo[:, 1])
plt.scatter(demo[:, 0], demo_net.predict(demo[:, :1]))
plt.show()
