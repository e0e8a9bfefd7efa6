"""Model-written sample.

Per-example loops, returning nested Python lists; the full mean squared error averaged over N rows;
sample standard deviation from the statistics module, as lists; Ws copied; trace recorded before
the step; small uniform weights from the random module; a global epoch counter; prints; the data
file read at top level is missing.
"""
import copy
import math
import random
import statistics
import numpy as np

epochs_so_far = 0


def add_ones(X):
    return [[1.0] + list(row) for row in X]


def rmse(Y, T):
    total = 0
    count = 0
    for y, t in zip(np.ravel(Y), np.ravel(T)):
        total += (y - t) ** 2
        count += 1
    return math.sqrt(total / count)


def calc_standardize_parameters(X, T):
    d = {'Xmeans': [], 'Xstds': [], 'Tmeans': [], 'Tstds': []}
    for name, table in [('X', X), ('T', T)]:
        for j in range(len(table[0])):
            column = [float(row[j]) for row in table]
            d[name + 'means'].append(statistics.mean(column))
            d[name + 'stds'].append(statistics.stdev(column))
    return d


def standardize_X(X, p):
    return [[(row[j] - p['Xmeans'][j]) / p['Xstds'][j] for j in range(len(row))] for row in X]


def standardize_T(T, p):
    return [[(row[j] - p['Tmeans'][j]) / p['Tstds'][j] for j in range(len(row))] for row in T]


def unstandardize_X(X, p):
    return [[row[j] * p['Xstds'][j] + p['Xmeans'][j] for j in range(len(row))] for row in X]


def unstandardize_T(T, p):
    return [[row[j] * p['Tstds'][j] + p['Tmeans'][j] for j in range(len(row))] for row in T]


def make_weights(n_inputs, n_hiddens, n_outputs):
    sizes = [n_inputs] + n_hiddens + [n_outputs]
    Ws = []
    for i in range(len(sizes) - 1):
        Ws.append([[random.uniform(-0.1, 0.1) for c in range(sizes[i + 1])] for r in range(sizes[i] + 1)])
    print("made", len(Ws), "matrices")
    return Ws


def forward(Xst, Ws):
    outputs = [[] for W in Ws]
    for x in Xst:
        for i in range(len(Ws)):
            x = np.dot([1.0] + list(x), Ws[i])
            if i != len(Ws) - 1:
                x = np.tanh(x)
            outputs[i].append(x.tolist())
    return outputs


def backward(Xst, Tst, Ws):
    Ws = [np.array(W) for W in Ws]
    outputs = [Xst] + forward(Xst, Ws)
    grads = [np.zeros(W.shape) for W in Ws]
    for n in range(len(Xst)):
        delta = 2 * (np.array(outputs[-1][n]) - Tst[n])
        i = len(Ws) - 1
        while i >= 0:
            z = np.array(outputs[i][n])
            grads[i][0] += delta
            grads[i][1:] += np.outer(z, delta)
            delta = Ws[i][1:].dot(delta) * (1 - z * z)
            i = i - 1
    return [(g / len(Xst)).tolist() for g in grads]


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    global epochs_so_far
    Ws = copy.deepcopy(Ws)
    p = calc_standardize_parameters(X, T)
    Xst = standardize_X(X, p)
    Tst = standardize_T(T, p)
    errors = []
    for epoch in range(n_epochs):
        errors.append(rmse(use(X, Ws, p)[-1], T))
        grads = backward(Xst, Tst, Ws)
        for i in range(len(Ws)):
            Ws[i] = np.array(Ws[i]) - learning_rate * np.array(grads[i])
        epochs_so_far += 1
        print("epoch", epoch, "error", errors[-1])
    return Ws, p, errors


def use(X, Ws, p):
    outputs = forward(standardize_X(X, p), Ws)
    return outputs[:-1] + [unstandardize_T(outputs[-1], p)]


table = np.loadtxt('auto-mpg-clean.txt')
result = train_sgd(table[:, 1:], table[:, :1], make_weights(7, [10, 10], 1), 0.05, 100000)
print("final error", result[2][-1])
