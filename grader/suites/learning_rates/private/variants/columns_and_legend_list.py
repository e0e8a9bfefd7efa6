"""Model-written sample.

Examples as columns, with W transposed on return; np.random.shuffle of an index array; the short
last batch is dropped by a reshape; epsilon 1e-10; w and b come back as 0-d arrays; the three curves
are drawn by one plot call on a matrix, and named afterwards by a list passed to legend
("α = .0001"); an unlabelled reference line; linear axes; left open; digit titles also give the
position ("Example 0, label 7"), shown then closed; an unused torch import; a main guard.
"""
from collections import OrderedDict

import matplotlib.pyplot as plt
import numpy as np
import torch.nn as nn


def add(a, b):
    return np.asarray(a + b).tolist()


def multiply(a, b):
    return np.asarray(a * b).tolist()


def matmul(A, B):
    return np.einsum('ik,kj->ij', A, B)


def linear_regression(x, y, w, b, learning_rate, n_epochs):
    n = x.size
    path = np.empty((2, n_epochs))
    for t in range(n_epochs * n):
        epoch, i = divmod(t, n)
        r = (y[i] - b - w * x[i]) * (learning_rate / n)
        path[:, epoch] = w, b = w + r * x[i], b + r
    costs = .5 * np.mean((np.outer(x, path[0]) + path[1] - y[:, None]) ** 2, axis=0)
    return np.array(w), np.array(b), tuple(costs)


def _by_column(S):
    return np.exp(S - np.logaddexp.reduce(S, axis=0))


def softmax(Z):
    return _by_column(np.transpose(Z)).T


def softmax_regression(X, Y, learning_rate, n_epochs, batch_size):
    X, Y = X.T, Y.T
    W, b = np.zeros((len(Y), len(X))), np.zeros((len(Y), 1))
    index = np.arange(X.shape[1])
    J = np.zeros((n_epochs, index.size // batch_size))
    for epoch in range(n_epochs):
        np.random.shuffle(index)
        for k, cols in enumerate(index[:J.shape[1] * batch_size].reshape(-1, batch_size)):
            A = _by_column(W.dot(X[:, cols]) + b)
            J[epoch, k] = -np.sum(Y[:, cols] * np.log(A + 1e-10)) / batch_size
            dZ = (A - Y[:, cols]) / batch_size
            W -= learning_rate * dZ.dot(X[:, cols].T)
            b -= learning_rate * dZ.sum(axis=1, keepdims=True)
    return W.T, b, J.mean(axis=1)


def accuracy(X, Y, W, b):
    scores = np.dot(np.transpose(W), X.T) + np.reshape(b, (-1, 1))
    wrong = np.count_nonzero(scores.argmax(axis=0) - Y.argmax(axis=1))
    print('accuracy: %.1f%%' % (100 - 100 * wrong / len(X)))
    return 1 - wrong / len(X)


def show_digits(images, labels):
    for i in range(len(labels)):
        plt.subplot((len(labels) + 2) // 3, 3, i + 1)
        plt.imshow(images[i, :].reshape(28, -1), interpolation='nearest')
        plt.title('Example %d, label %d' % (i, labels[i]), fontsize=8)
    plt.show()
    plt.close()


def _plot(rates, curves, names):
    plt.figure()
    plt.plot(np.column_stack(curves), '.-')
    plt.legend(names)
    plt.axhline(0, color='k', linewidth=.5)
    plt.xlabel('number of epochs')
    plt.ylabel('J')
    return OrderedDict(zip(rates, curves))


def compare_linear_rates(x, y, w, b, n_epochs):
    rates = np.array([.0001, .01, .8])
    curves = [linear_regression(x, y, w, b, a, n_epochs)[2] for a in rates]
    return _plot(rates, curves, ['α = .0001', 'α = .01', 'α = .8'])


def compare_softmax_rates(X, Y, n_epochs):
    rates = np.array([.0001, .01, 1])
    curves = [softmax_regression(X, Y, a, n_epochs, 100)[2] for a in rates]
    return _plot(rates, curves, ['α = .0001', 'α = .01', 'α = 1.'])


if __name__ == '__main__':
    xs = np.linspace(2, 10, 17)
    compare_linear_rates(xs, .25 * xs + .8, 0., 0., 200)
    plt.show()
