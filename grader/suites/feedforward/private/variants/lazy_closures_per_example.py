"""Model-written sample.

No biases; one example at a time; weights in closures, and built only when first needed.
"""
import numpy as np
import matplotlib.pyplot as plt

F = np.float32
RNG = np.random.default_rng()


def generateData(N, shape, K=2, outs=1, noise=0.0):
    sizes = [N // K] * K
    sizes[-1] += N - sum(sizes)
    blocks = []
    for k, n in enumerate(sizes):
        if shape == 'g':
            a = 2 * np.pi * k / K
            sd = 1.3 if K == 2 else 0.7
            xy = RNG.multivariate_normal([3.6 * np.sin(a), 3.6 * np.cos(a)], sd ** 2 * np.array([[1, .4], [.4, 1]]), n)
        else:
            d = RNG.normal(size=(n, 2))
            xy = d / np.linalg.norm(d, axis=1, keepdims=True) * (5 / K * (k + RNG.uniform(0, .9, (n, 1))))
        lab = np.full(n, k)
        for i in range(n):
            if RNG.random() < noise:
                lab[i] = (k + RNG.integers(1, K)) % K
        blocks.append(np.c_[xy, lab if outs == 1 else np.eye(K)[lab]])
    return np.vstack(blocks).astype(F)


def plotData(X):
    groups = {}
    for r in X:
        groups.setdefault(tuple(r[2:]), []).append(r[:2])
    ax = plt.figure().add_subplot(aspect='equal')
    for key, pts in groups.items():
        ax.scatter(*np.transpose(pts), alpha=.6, label=str(key))
    for pts in groups.values():
        ax.plot(*np.mean(pts, 0), 'k*', ms=12)
    plt.show()


def sig(z):
    return np.exp(-np.logaddexp(0, -z))


def squash(z):
    if z.shape[-1] == 1:
        return sig(z)
    return np.exp(z - np.logaddexp.reduce(z, axis=-1, keepdims=True))


def ce(p, t):
    p = np.clip(p.astype(float), 1e-5, 1 - 1e-5)
    if p.shape[1] == 1:
        return -(t * np.log(p) + (1 - t) * np.log(1 - p))[:, 0]
    return -(t * np.log(p)).sum(1)


def layer(W, kind):
    """gives a function x -> (output, function that back-propagates and updates)"""
    def go(x):
        z = x @ W.T
        h = sig(z) if kind == 'S' else np.maximum(z, 0) if kind == 'R' else z

        def back(d, eta):
            if kind == 'S':
                d = d * h * (1 - h)
            elif kind == 'R':
                d = d * (z > 0)
            below = d @ W
            W[...] -= eta * np.outer(d, x)
            return below
        return h, back
    return go


def through(net, x):
    backs = []
    for go in net:
        x, b = go(x)
        backs.append(b)
    return squash(x), backs


def sweep(net, X, d_in, eta):
    for row in X:
        p, backs = through(net, row[:d_in])
        d = p - row[d_in:]
        while backs:
            d = backs.pop()(d, eta)


def train(X, d_in, d_hid, d_out, act, iters):
    W1 = RNG.normal(0, .05, (d_hid, d_in))
    W2 = RNG.normal(0, .05, (d_out, d_hid))
    net = [layer(W1, act[0].upper()), layer(W2, 'L')]
    for _ in range(iters):
        sweep(net, X, d_in, 0.005)
    return [W1, W2]


def predict(X, W1, W2, d_in, d_hid, d_out, act, verbosity):
    p = through([layer(W1, act[0].upper()), layer(W2, 'L')], X[:, :d_in])[0]
    if verbosity > 1:
        print(p.round(2))
    return np.c_[p, ce(p, X[:, d_in:])].astype(F)


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType='R'):
        self.__dict__.update({k: v for k, v in locals().items() if k != 'self'})
        self.__recipe = self.__net = None

    @property
    def net(self):
        if self.__net is None:
            if self.__recipe is None:
                raise RuntimeError('call setWeights or initWeights first')
            dims = [self.numInputs] + self.numHiddenLayers * [self.layerSize] + [self.numOutputs]
            kinds = self.activationType * self.numHiddenLayers + 'L'
            self.__net = [layer(self.__recipe((o, i)), k) for i, o, k in zip(dims, dims[1:], kinds)]
        return self.__net

    def setWeights(self, value):
        self.__recipe, self.__net = (lambda s: np.full(s, value, float)), None

    def initWeights(self, mean, stdev):
        self.__recipe, self.__net = (lambda s: RNG.normal(mean, stdev, s)), None

    def setInput(self, X):
        self.A = X.copy()

    def setTest(self, X):
        self.B = X.copy()

    def score(self, X):
        return ce(self.predict(X[:, :self.numInputs]), X[:, self.numInputs:]).mean()

    def train(self, numIter, stepSize):
        a, b = [], []
        for _ in range(numIter):
            sweep(self.net, self.A, self.numInputs, stepSize)
            a.append(self.score(self.A))
            b.append(self.score(self.B))
        return np.array([a, b]).T

    def test(self):
        return self.score(self.B)

    def predict(self, X1):
        return through(self.net, X1)[0]
