"""Model-written sample.

Gradients by central differences of the full mean squared error; statistics shaped (1, D), with an
epsilon and extra entries that the scaling functions rely on; Laplace weights of deviation 1 from a
generator that is seeded once; forward has an extra parameter; np.matrix results; the trace starts
from the initial weights and is trimmed; add_ones is imported from the template.
"""
import numpy as np
from one_hidden_layer import add_ones

generator = np.random.default_rng(2024)


def rmse(Y, T):
    return np.array([[np.sqrt(np.mean((Y - T) ** 2))]])


def calc_standardize_parameters(X, T):
    parms = {}
    for name, data in (("X", X), ("T", T)):
        parms[name + "means"] = data.mean(0, keepdims=True)
        parms[name + "stds"] = data.std(0, keepdims=True) + 1e-6
        parms[name + "factor"] = 1 / parms[name + "stds"][0, :]
    return parms


def standardize_X(X, parms):
    return (X - parms["Xmeans"][0, :]) * parms["Xfactor"]


def standardize_T(T, parms):
    return (T - parms["Tmeans"][0, :]) * parms["Tfactor"]


def unstandardize_X(X, parms):
    X /= parms["Xfactor"]
    X += parms["Xmeans"]
    return X


def unstandardize_T(T, parms):
    return T / parms["Tfactor"] + parms["Tmeans"]


def make_weights(n_inputs, n_hiddens, n_outputs):
    n_hiddens.append(n_outputs)
    pairs = zip([n_inputs] + n_hiddens, n_hiddens)
    return tuple(np.asmatrix(generator.laplace(0, 0.5**0.5, (a + 1, b))) for a, b in pairs)


def forward(Xst, Ws, last_only=False):
    layers = []
    for W in Ws:
        sums = Xst @ W[1:] + W[0]
        Xst = np.tanh(sums)
        layers.append(Xst)
    return sums if last_only else layers[:-1] + [sums]


def backward(Xst, Tst, Ws):
    Ws = [W.copy() for W in Ws]
    gradients = [np.zeros(W.shape) for W in Ws]
    for W, gradient in zip(Ws, gradients):
        for index in np.ndindex(W.shape):
            kept = W[index]
            for step in (1e-5, -1e-5):
                W[index] = kept + step
                gradient[index] += np.mean((forward(Xst, Ws, True) - Tst) ** 2) / (2 * step)
            W[index] = kept
    return gradients


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    parms = calc_standardize_parameters(X, T)
    trace = [rmse(use(X, Ws, parms)[-1], T).item()]
    for _ in range(n_epochs):
        gradients = backward(standardize_X(X, parms), standardize_T(T, parms), Ws)
        Ws = [W - learning_rate * gradient for W, gradient in zip(Ws, gradients)]
        trace.append(rmse(use(X, Ws, parms)[-1], T).item())
    return Ws, parms, trace[:-1]


def use(X, Ws, parms):
    layers = forward(standardize_X(X, parms), Ws)
    return layers[:-1] + [unstandardize_T(layers[-1], parms)]
