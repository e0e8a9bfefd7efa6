"""Model-written sample.

An exported notebook that keeps the one-hidden-layer forward and redefines it later. Statistics from
pandas (sample standard deviation, kept as Series); the full mean squared error over N * K; the caller's
list is updated by replacing its matrices; trace recorded before the step, as a pandas Series;
truncated normal weights from scipy.stats; own parameter names; an unused scikit-learn import; a
warning; cells that read a missing file and save a figure.
"""
# In[1]:
import warnings
import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
from scipy.stats import truncnorm
from sklearn.neural_network import MLPRegressor

df = pd.read_csv('bike_sharing/hour.csv')
print(df.describe())


# In[2]:
def add_ones(A):
    return np.hstack((np.ones((A.shape[0], 1)), A))


def rmse(predicted, actual):
    return ((predicted - actual) ** 2).mean() ** 0.5


def forward(A, V, W):
    Z = np.tanh(add_ones(A) @ V)
    return Z, add_ones(Z) @ W


def calc_standardize_parameters(features, targets):
    x, t = pd.DataFrame(features), pd.DataFrame(targets)
    return {'Tmeans': t.mean(), 'Tstds': t.std(), 'Xmeans': x.mean(), 'Xstds': x.std()}


def standardize_X(A, sp): return (A - sp['Xmeans'].values) / sp['Xstds'].values
def standardize_T(A, sp): return (A - sp['Tmeans'].values) / sp['Tstds'].values
def unstandardize_X(A, sp): return A * sp['Xstds'].values + sp['Xmeans'].values
def unstandardize_T(A, sp): return A * sp['Tstds'].values + sp['Tmeans'].values


# In[3]:
def make_weights(ni, nhs, no):
    n = [ni] + list(nhs) + [no]
    return [truncnorm.rvs(-2, 2, scale=0.3, size=(n[i] + 1, n[i + 1])) for i in range(len(n) - 1)]


def forward(A, weights):
    outs = []
    for i, W in enumerate(weights):
        A = add_ones(A) @ W
        if i + 1 < len(weights):
            A = np.tanh(A)
        outs.append(A)
    return outs


def backward(A, targets, weights):
    outs = forward(A, weights)
    last = len(weights) - 1
    deltas = {last: outs[last] - targets}
    for i in reversed(range(last)):
        deltas[i] = (deltas[i + 1] @ weights[i + 1].T)[:, 1:] * (1 - outs[i]) * (1 + outs[i])
    N, K = targets.shape
    return [2 / (N * K) * add_ones(outs[i - 1] if i else A).T @ deltas[i] for i in range(last + 1)]


# In[4]:
def train_sgd(features, targets, weights, rho, epochs):
    if rho >= 0.1:
        warnings.warn('large learning rate')
    sp = calc_standardize_parameters(features, targets)
    A, B = standardize_X(features, sp), standardize_T(targets, sp)
    trace = []
    for _ in range(epochs):
        trace.append(rmse(unstandardize_T(forward(A, weights)[-1], sp), targets))
        weights[:] = [W - rho * G for W, G in zip(weights, backward(A, B, weights))]
    return weights, sp, pd.Series(trace, name='rmse', dtype=float)


def use(features, weights, sp):
    outs = forward(standardize_X(features, sp), weights)
    outs.append(unstandardize_T(outs.pop(), sp))
    return outs


# In[5]:
for hiddens in ([5], [20, 20], [50, 50, 50]):
    Ws, sp, trace = train_sgd(df[['hr', 'temp']].values, df[['cnt']].values, make_weights(2, hiddens, 1), 0.05, 20000)
    trace.plot(label=str(hiddens))
plt.legend()
plt.savefig('traces.png')
