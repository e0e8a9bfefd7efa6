"""Model-written sample.

A Network class does the work, with examples as columns and einsum; the required functions wrap it
and some are static methods bound to module names. Half the mean squared error over N rows;
population standard deviation shaped (D,), guarded against constant columns, with extra keys in the
dict; Ws updated in place; trace recorded before the step; tiny normal weights (0.01); optional extra
parameters; argument checks; logging; train_sgd returns a list; use gives a single output as (n,);
an argparse main.
"""
import argparse
import logging

import numpy as np

log = logging.getLogger(__name__)


class Scaling:
    @staticmethod
    def fit(X, T):
        parms = {"n_samples": len(X)}
        for key, a in {"X": np.asarray(X), "T": np.asarray(T)}.items():
            mean = a.sum(0) / len(a)
            std = np.sqrt(((a - mean) ** 2).sum(0) / len(a))
            parms.update({key + "means": mean, key + "stds": np.where(std == 0, 1.0, std)})
        return parms

    def __init__(self, key, inverse=False):
        self.key, self.inverse = key, inverse

    def __call__(self, array, stand_parms):
        mean, std = stand_parms[self.key + "means"], stand_parms[self.key + "stds"]
        return array * std + mean if self.inverse else (array - mean) / std


calc_standardize_parameters = Scaling.fit
standardize_X = Scaling("X")
standardize_T = Scaling("T")
unstandardize_X = Scaling("X", inverse=True)
unstandardize_T = Scaling("T", inverse=True)


class Network:
    def __init__(self, Ws):
        assert len(Ws) >= 2, "need at least one hidden layer"
        assert all(a.shape[1] + 1 == b.shape[0] for a, b in zip(Ws, Ws[1:])), "sizes do not chain"
        self.Ws = Ws

    def activations(self, X):
        a = np.transpose(X)
        for depth, W in enumerate(self.Ws, 1):
            a = np.einsum("iu,in->un", W[1:], a) + W[0][:, None]
            a = a if depth == len(self.Ws) else np.tanh(a)
            yield a

    def gradients(self, X, T):
        *inputs, y = np.transpose(X), *self.activations(X)
        error = (y - np.transpose(T)) / len(X)
        grads = [np.empty(W.shape) for W in self.Ws]
        for W, a, grad in reversed(list(zip(self.Ws, inputs, grads))):
            grad[0], grad[1:] = error.sum(1), np.einsum("in,un->iu", a, error)
            error = np.einsum("iu,un,in->in", W[1:], error, 1 - a * a)
        return grads


def add_ones(X):
    out = np.ones((len(X), np.shape(X)[1] + 1))
    out[:, 1:] = X
    return out


def rmse(Y, T):
    Y = np.reshape(Y, np.shape(T))
    return np.sqrt(np.average(np.square(np.subtract(Y, T))))


def make_weights(n_inputs, n_hiddens, n_outputs, scale=0.01):
    sizes = [n_inputs, *n_hiddens, n_outputs]
    return [scale * np.random.randn(a + 1, b) for a, b in zip(sizes, sizes[1:])]


def forward(Xst, Ws):
    return [a.T for a in Network(Ws).activations(Xst)]


def backward(Xst, Tst, Ws):
    return Network(Ws).gradients(Xst, Tst)


def train_sgd(X, T, Ws, learning_rate=0.01, n_epochs=100, *, report_every=100):
    parms, net, trace = Scaling.fit(X, T), Network(Ws), []
    Xst, Tst = standardize_X(X, parms), standardize_T(T, parms)
    while len(trace) < n_epochs:
        residual = (forward(Xst, Ws)[-1] - Tst) * parms["Tstds"]
        trace.append(float(np.sqrt(np.mean(residual**2))))
        for W, grad in zip(Ws, net.gradients(Xst, Tst)):
            np.subtract(W, learning_rate * grad, out=W)
        if len(trace) % report_every == 0:
            log.warning("epoch %d: RMSE %.4g", len(trace), trace[-1])
    return [Ws, parms, trace]


def use(X, Ws, stand_parms):
    *Zs, Yst = forward(standardize_X(X, stand_parms), Ws)
    Y = unstandardize_T(Yst, stand_parms)
    return [*Zs, Y[:, 0] if Y.shape[1] == 1 else Y]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("csv")
    data = np.loadtxt(parser.parse_args().csv, delimiter=",")
    train_sgd(data[:, :-1], data[:, -1:], make_weights(data.shape[1] - 1, [10], 1), 0.1, 1000)


if __name__ == "__main__":
    main()
