"""Model-written sample.

Close to the course's notation: half the mean squared error over N * K; population standard
deviation shaped (D,); Ws updated in place; trace recorded after the step, as a list; uniform
weights scaled by fan-in from np.random.*; progress prints; a seeded top-level experiment with a
shown figure.
"""
import numpy as np
import matplotlib.pyplot as plt


def add_ones(X):
    return np.insert(X, 0, 1, axis=1)


def rmse(Y, T):
    return np.sqrt(np.mean((T - Y) ** 2))


def calc_standardize_parameters(X, T):
    return {'Xmeans': X.mean(axis=0), 'Xstds': X.std(axis=0),
            'Tmeans': T.mean(axis=0), 'Tstds': T.std(axis=0)}


def standardize_X(X, stand_parms):
    return (X - stand_parms['Xmeans']) / stand_parms['Xstds']


def unstandardize_X(Xst, stand_parms):
    return Xst * stand_parms['Xstds'] + stand_parms['Xmeans']


def standardize_T(T, stand_parms):
    return (T - stand_parms['Tmeans']) / stand_parms['Tstds']


def unstandardize_T(Tst, stand_parms):
    return Tst * stand_parms['Tstds'] + stand_parms['Tmeans']


def make_weights(n_inputs, n_hiddens, n_outputs):
    Ws = []
    for n_units in n_hiddens + [n_outputs]:
        Ws.append(np.random.uniform(-1, 1, size=(1 + n_inputs, n_units)) / np.sqrt(n_inputs + 1))
        n_inputs = n_units
    return Ws


def forward(Xst, Ws):
    Zs = [Xst]
    for W in Ws[:-1]:
        Zs.append(np.tanh(add_ones(Zs[-1]) @ W))
    return Zs[1:] + [add_ones(Zs[-1]) @ Ws[-1]]


def backward(Xst, Tst, Ws):
    Zs = [Xst] + forward(Xst, Ws)
    delta = (Tst - Zs.pop()) / Tst.size
    gradients = []
    for W in Ws[::-1]:
        Z = Zs.pop()
        gradients.insert(0, -add_ones(Z).T @ delta)
        delta = delta @ W[1:, :].T * (1 - Z ** 2)
    return gradients


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    stand_parms = calc_standardize_parameters(X, T)
    Xst = standardize_X(X, stand_parms)
    Tst = standardize_T(T, stand_parms)
    error_trace = []
    for epoch in range(n_epochs):
        for W, gradient in zip(Ws, backward(Xst, Tst, Ws)):
            W -= learning_rate * gradient
        error_trace.append(rmse(use(X, Ws, stand_parms)[-1], T))
        if (epoch + 1) % max(1, n_epochs // 10) == 0:
            print(f'Epoch {epoch + 1} RMSE {error_trace[-1]:.4f}')
    return Ws, stand_parms, error_trace


def use(X, Ws, stand_parms):
    outputs = forward(standardize_X(X, stand_parms), Ws)
    outputs[-1] = unstandardize_T(outputs[-1], stand_parms)
    return outputs


np.random.seed(42)
X = np.arange(5).reshape(-1, 1)
T = (X - 2) ** 3
Ws = make_weights(1, [2, 3], 1)
Ws, stand_parms, error_trace = train_sgd(X, T, Ws, 0.1, 5000)
plt.plot(error_trace)
plt.show()
