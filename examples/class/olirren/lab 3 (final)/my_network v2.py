# Model-written sample work of an invented student.
import numpy
from utils import *

data = numpy.loadtxt("C:/Users/oda/Desktop/data.csv", delimiter=",")


def make_weights(inputs, hiddens, outputs):
    if not hiddens:
        return [numpy.random.rand(inputs + 1, outputs) - 0.5]
    return make_weights(inputs, [], hiddens[0]) + make_weights(hiddens[0], hiddens[1:], outputs)


def forward(signal, weights):
    results = []
    for matrix in weights[:-1]:
        signal = numpy.tanh(add_ones(signal).dot(matrix))
        results += [signal]
    results += [add_ones(signal).dot(weights[-1])]
    return results


def backward(inputs, targets, weights):
    results = forward(inputs, weights)
    blame = [(results[-1] - targets) / targets.shape[0]]
    for n in reversed(range(1, len(weights))):
        blame = [blame[0].dot(weights[n][1:].transpose())] + blame
    return [add_ones(a).transpose().dot(b) for a, b in zip([inputs] + results, blame)]


def train_sgd(inputs, targets, weights, rate, epochs):
    table = calc_standardize_parameters(inputs, targets)
    inputs, targets = standardize_X(inputs, table), standardize_T(targets, table)
    errors = []
    for n in range(epochs):
        slopes = backward(inputs, targets, weights)
        for m in range(len(weights)):
            weights[m] = weights[m] - rate * slopes[m]
        errors.append(rmse(forward(inputs, weights)[-1], targets))
    return weights, table, errors


def use(inputs, weights, table):
    results = forward(standardize_X(inputs, table), weights)
    results.append(unstandardize_T(results.pop(), table))
    return results


print(train_sgd(data[:, :1], data[:, 1:], make_weights(1, [5], 1), 0.1, 1000)[2][-1])
