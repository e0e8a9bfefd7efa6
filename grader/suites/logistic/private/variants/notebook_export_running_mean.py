"""Model-written sample.

A notebook export with cell markers, a star import, unused torch and tensorflow imports, a
top-level seed, a sigmoid that a later cell redefines, and a demo on made-up data. Clips z before
exp and adds 1e-8 in the logarithms. Updates w0 in place; the batch error is after the step and may
stop early; the stochastic error is a running mean over a random.sample order. Issues a warning.
Draws on the current figure after clf(), with the final error in each label; saved, then shown.
"""
# In[1]:
import random as pyrandom
import warnings
from collections import OrderedDict

import matplotlib.pyplot as plt
import tensorflow as tf
import torch
from numpy import *

random.seed(7)
EPS = 1e-8

# In[2]:
def sigmoid(z):
    return exp(z) / (1 + exp(z))


plt.plot(linspace(-6, 6), sigmoid(linspace(-6, 6)))

# In[3]:
# the first one gave nan for big z
def sigmoid(z):
    return 1.0 / (1.0 + exp(-clip(z, -500, 500)))


def nll(p, y):
    return -(y * log(p + EPS) + (1 - y) * log(1 - p + EPS))


def cross_entropy(W, Phi, y):
    return sum(nll(sigmoid(dot(Phi, W)), y)) / Phi.shape[0]


# In[4]:
def gradient_descent(Phi, y, W, lr=0.1, iters=500, verbose=True):
    J = array([])
    for i in range(iters):
        W -= lr / Phi.shape[0] * einsum("n,nd->d", sigmoid(dot(Phi, W)) - y, Phi)
        J = append(J, cross_entropy(W, Phi, y))
        if verbose and i % 50 == 0:
            print(f"{i:4d} │ {J[i]:.6f}")
        if i > 0 and abs(J[i] - J[i - 1]) < 1e-6:
            break
    else:
        warnings.warn("did not converge")
    return W, J


def stochastic_gradient_descent(Phi, y, W, lr=0.1, epochs=500):
    N = Phi.shape[0]
    J = zeros(epochs)
    for e in range(epochs):
        seen = zeros(N)
        for n in pyrandom.sample(range(N), N):
            seen[n] = 1 / (1 + exp(-dot(Phi[n], W)))
            W -= lr * (seen[n] - y[n]) * Phi[n]
        J[e] = mean(nll(seen, y))
    return W, J


# In[5]:
def compare_rates(opt, Phi, y):
    plt.clf()
    res = OrderedDict()
    for lr in [0.5, 0.3, 0.1, 0.05, 0.01]:
        W, J = opt(Phi, y, array([0.1, 0, 0]), lr, 500)
        res[lr] = J
        plt.plot(range(1, len(J) + 1), J, label="η={} (ends at {:.4f})".format(lr, J[-1]))
    plt.grid(True)
    plt.legend()
    plt.xlabel("# iterations")
    plt.ylabel("loss")
    plt.savefig("q3.pdf")
    plt.show()
    return res


# In[6]:
Phi = column_stack([random.randn(40, 2), ones(40)])
y = (Phi[:, 0] > 0) * 1.0
res = compare_rates(gradient_descent, Phi, y)
