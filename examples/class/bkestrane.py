# Model-written sample work of an invented student.
import numpy as np


def add_ones(X):
    return np.insert(X, 0, 1, axis=1)


def rmse(Y, T):
    return np.sqrt(np.mean((T - Y) ** 2))


def calc_standardize_parameters(X, T):
    return {"Xmeans": X.mean(0), "Xstds": X.std(0), "Tmeans": T.mean(0), "Tstds": T.std(0)}


def standardize_X(X, stand_parms):
    return (X - stand_parms["Xmeans"]) / stand_parms["Xstds"]


def standardize_T(T, stand_parms):
    return (T - stand_parms["Tmeans"]) / stand_parms["Tstds"]


def unstandardize_X(Xst, stand_parms):
    return Xst * stand_parms["Xstds"] + stand_parms["Xmeans"]


def unstandardize_T(Tst, stand_parms):
    return Tst * stand_parms["Tstds"] + stand_parms["Tmeans"]


def make_weights(n_inputs, n_hiddens, n_outputs):
    Ws = []
    for units in n_hiddens + [n_outputs]:
        Ws.append(np.random.uniform(-1, 1, size=(n_inputs + 1, units)) / np.sqrt(n_inputs + 1))
        n_inputs = units
    return Ws


def forward(Xst, Ws):
    acts = [Xst]
    for i, W in enumerate(Ws, 1):
        s = add_ones(acts[-1]) @ W
        acts.append(s if i == len(Ws) else np.tanh(s))
    return acts[1:]


def backward(Xst, Tst, Ws):
    # go backwards through the net
    acts = [Xst] + forward(Xst, Ws)
    err = (acts[-1] - Tst) / Tst.size
    grads = [None] * len(Ws)
    for i in range(len(Ws) - 1, -1, -1):
        grads[i] = add_ones(acts[i]).T @ err
        err = err @ Ws[i][1:, :].T * (1 - acts[i] ** 2)
    return grads


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    parms = calc_standardize_parameters(X, T)
    Xst = standardize_X(X, parms)
    Tst = standardize_T(T, parms)
    history = []
    for epoch in range(n_epochs):
        for W, gradient in zip(Ws, backward(Xst, Tst, Ws)):
            W -= learning_rate * gradient
        history.append(rmse(use(X, Ws, parms)[-1], T))
    return Ws, parms, history


def use(X, Ws, stand_parms):
    acts = forward(standardize_X(X, stand_parms), Ws)
    return acts
