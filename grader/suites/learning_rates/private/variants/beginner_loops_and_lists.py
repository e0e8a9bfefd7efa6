"""Model-written sample.

Loops and Python lists; the softmax gradient is added up example by example; random.shuffle; the
short last batch is dropped; epsilon 1e-5; W and b come back as lists; global rates; prints; legends
like "learning rate = 0.0001" on linear axes, shown; one shown figure per digit; an unguarded
experiment at top level.
"""
import math
import random
import numpy as np
import matplotlib.pyplot as plt

LINEAR_RATES = [0.0001, 0.01, 0.8]
SOFTMAX_RATES = [0.0001, 0.01, 1]


def add(a, b):
    return np.array(a) + np.array(b)


def multiply(a, b):
    return np.array(a) * np.array(b)


def matmul(A, B):
    C = []
    for i in range(len(A)):
        C.append([])
        for j in range(len(B[0])):
            total = 0
            for k in range(len(B)):
                total += A[i][k] * B[k][j]
            C[i].append(total)
    return C


def linear_regression(x, y, w, b, learning_rate, n_epochs):
    n = len(x)
    costs = []
    for epoch in range(n_epochs):
        for i in range(n):
            error = w * x[i] + b - y[i]
            w = w - learning_rate * error * x[i] / n
            b = b - learning_rate * error / n
        cost = 0
        for i in range(n):
            cost += (w * x[i] + b - y[i]) ** 2
        costs.append(cost / (2 * n))
        if (epoch + 1) % 50 == 0:
            print("Epoch:", epoch + 1, "cost=", costs[-1], "W=", w, "b=", b)
    return w, b, costs


def compare_linear_rates(x, y, w, b, n_epochs):
    results = {}
    for rate in LINEAR_RATES:
        results[rate] = linear_regression(x, y, w, b, rate, n_epochs)[2]
        plt.plot(results[rate], label="learning rate = " + str(rate))
    plt.xlabel("epoch")
    plt.ylabel("cost")
    plt.legend()
    plt.show()
    return results


def softmax(Z):
    out = []
    for row in Z:
        biggest = max(row)
        e = [math.exp(z - biggest) for z in row]
        total = sum(e)
        out.append([v / total for v in e])
    return out


def softmax_regression(X, Y, learning_rate, n_epochs, batch_size):
    W = np.zeros((len(X[0]), len(Y[0])))
    b = np.zeros(len(Y[0]))
    order = list(range(len(X)))
    total_batch = int(len(X) / batch_size)
    costs = []
    for epoch in range(n_epochs):
        random.shuffle(order)
        avg_cost = 0
        for k in range(total_batch):
            dW = 0
            db = 0
            for i in order[k * batch_size:(k + 1) * batch_size]:
                p = softmax([np.dot(X[i], W) + b])[0]
                avg_cost -= math.log(p[np.argmax(Y[i])] + 1e-5) / batch_size / total_batch
                dW += np.outer(X[i], p - Y[i])
                db += p - Y[i]
            W -= learning_rate * dW / batch_size
            b -= learning_rate * db / batch_size
        costs.append(avg_cost)
        print("Epoch:", epoch + 1, "cost=", avg_cost)
    return W.tolist(), b.tolist(), costs


def accuracy(X, Y, W, b):
    W = np.array(W)
    right = 0
    for i in range(len(X)):
        if Y[i][np.argmax(np.dot(X[i], W) + b)] == 1:
            right += 1
    return right / len(X)


def show_digits(images, labels):
    for i in range(len(images)):
        plt.figure()
        plt.title("Label: " + str(labels[i]))
        plt.imshow(np.reshape(images[i], (28, 28)), cmap="gray")
        plt.show()


def compare_softmax_rates(X, Y, n_epochs):
    results = {}
    for rate in SOFTMAX_RATES:
        results[rate] = softmax_regression(X, Y, rate, n_epochs, 100)[2]
        plt.plot(results[rate], label="learning rate = " + str(rate))
    plt.xlabel("epoch")
    plt.ylabel("cost")
    plt.legend()
    plt.show()
    return results


print(add(2, 3), multiply(2, 3), matmul([[3, 3]], [[2], [2]]))
train_x = [3.1, 4.2, 5.6, 6.5, 7.0, 9.4]
train_y = [1.5, 2.1, 2.0, 2.9, 2.4, 3.3]
compare_linear_rates(train_x, train_y, random.random(), random.random(), 1000)
