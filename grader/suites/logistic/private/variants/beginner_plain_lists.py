"""Model-written sample.

Loops over plain lists with math and random, globals, own parameter names, lots of printing.
Epsilon 1e-5 inside the logarithms, error before the step, reshuffles every epoch, returns lists.
The legend is built afterwards ("rate .5") and the figure is shown. At top level it reads a file
that is not there.
"""
import math
import random

import matplotlib.pyplot as plt

TINY = 0.00001
RATES = [0.5, 0.3, 0.1, 0.05, 0.01]
steps_taken = 0


def sigmoid(a):
    try:
        items = list(a)
    except TypeError:  # just one number
        if a >= 0:
            return 1 / (1 + math.exp(-a))
        return math.exp(a) / (1 + math.exp(a))
    answer = []
    for item in items:
        answer.append(sigmoid(item))
    return answer


def guess(weights, row):
    total = 0.0
    for j in range(len(row)):
        total = total + weights[j] * row[j]
    return sigmoid(total)


def to_lists(table):
    return [[float(v) for v in row] for row in table]


def cross_entropy(weights, data, answers):
    total = 0
    for i in range(len(data)):
        p = guess(weights, data[i])
        total -= answers[i] * math.log(p + TINY) + (1 - answers[i]) * math.log(1 - p + TINY)
    return total / len(data)


def gradient_descent(data, answers, start, rate, how_many):
    global steps_taken
    data = to_lists(data)
    answers = [float(a) for a in answers]
    weights = [float(v) for v in start]
    history = []
    for it in range(how_many):
        history.append(cross_entropy(weights, data, answers))
        slope = [0] * len(weights)
        for i in range(len(data)):
            miss = guess(weights, data[i]) - answers[i]
            for j in range(len(weights)):
                slope[j] += miss * data[i][j]
        for j in range(len(weights)):
            weights[j] -= rate * slope[j] / len(data)
        steps_taken += 1
        print("iteration", it, "error", history[-1], "weights", weights)
    return weights, history


def stochastic_gradient_descent(data, answers, start, rate, how_many):
    global steps_taken
    data = to_lists(data)
    answers = [float(a) for a in answers]
    weights = [float(v) for v in start]
    history = []
    order = list(range(len(data)))
    for epoch in range(how_many):
        history.append(cross_entropy(weights, data, answers))
        random.shuffle(order)
        for i in order:
            miss = guess(weights, data[i]) - answers[i]
            for j in range(len(weights)):
                weights[j] -= rate * miss * data[i][j]
            steps_taken += 1
        print("epoch", epoch, "error", history[-1])
    return weights, history


def compare_rates(method, data, answers):
    results = {}
    names = []
    plt.figure()
    for rate in RATES:
        weights, history = method(data, answers, [0.1, 0.0, 0.0], rate, 500)
        results[rate] = history
        plt.plot(history)
        names.append("rate " + str(rate)[1:])
    plt.legend(names)
    plt.xlabel("time")
    plt.ylabel("how wrong it is")
    plt.show()
    return results


rows = []
for line in open("C:/Users/me/Desktop/ml/logistic.csv"):
    rows.append([float(v) for v in line.split(",")])
compare_rates(gradient_descent, [r[:3] for r in rows], [r[3] for r in rows])
print("steps:", steps_taken)
