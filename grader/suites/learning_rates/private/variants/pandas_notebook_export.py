"""Model-written sample.

An exported notebook with an unused TensorFlow import and cells that read missing files and train
for minutes. np.random.permutation of the joined data; the short last batch is used, unweighted;
clip at 1e-5; pandas draws the curves, so the legend holds bare rates under a title, and the costs
in the dicts are Series; figures saved, then shown; one figure per digit, titled by suptitle, with a
colour bar; scipy's softmax; own parameter names.
"""
# In[1]:
import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
import scipy.special
import tensorflow as tf

get_ipython().run_line_magic('matplotlib', 'inline')
add = lambda p, q: p + q
multiply = lambda p, q: p * q
matmul = np.dot


# In[2]:
def linear_regression(train_X, train_Y, W, b, lr, training_epochs):
    n_samples = train_X.shape[0]
    history = np.zeros(training_epochs)
    for epoch in range(training_epochs):
        for (x, y) in zip(train_X, train_Y):
            grad_W = (W * x + b - y) * x / n_samples
            grad_b = (W * x + b - y) / n_samples
            W -= lr * grad_W
            b -= lr * grad_b
        history[epoch] = np.sum(np.power(W * train_X + b - train_Y, 2)) / (2 * n_samples)
    return W, b, history


def draw(table, name):
    table.plot(xlabel='Epochs', ylabel='Training cost', grid=True, title=name).legend(title='learning rate')
    plt.savefig(name + '.png')
    plt.show()
    return {lr: table[lr] for lr in table}


def compare_linear_rates(train_X, train_Y, W, b, training_epochs):
    table = pd.DataFrame()
    for lr in [0.01, 0.0001, 0.8]:
        table[lr] = linear_regression(train_X, train_Y, W, b, lr, training_epochs)[2]
    return draw(table, 'linear')


# In[3]:
mnist = pd.read_csv('/content/sample_data/mnist_train_small.csv', header=None).values
pixels, onehot = mnist[:, 1:] / 255, np.eye(10)[mnist[:, 0]]


# In[4]:
def softmax(scores):
    return scipy.special.softmax(scores, axis=1)


def softmax_regression(images, targets, lr, training_epochs, bs):
    d = images.shape[1]
    W, b = np.zeros([d, targets.shape[1]]), np.zeros([targets.shape[1]])
    both = np.hstack([images, targets])
    log = []
    for epoch in range(training_epochs):
        both = np.random.permutation(both)
        for start in range(0, len(both), bs):
            batch_xs, batch_ys = both[start:start + bs, :d], both[start:start + bs, d:]
            pred = softmax(matmul(batch_xs, W) + b)
            log.append((epoch, np.mean(-np.sum(batch_ys * np.log(np.clip(pred, 1e-5, 1 - 1e-5)), axis=1))))
            W = W + lr * matmul(batch_xs.T, batch_ys - pred) / len(pred)
            b = b + lr * np.mean(batch_ys - pred, axis=0)
    return W, b, pd.DataFrame(log, columns=['epoch', 'cost']).groupby('epoch').cost.mean().to_numpy()


def accuracy(images, targets, W, b):
    return np.equal(np.argmax(softmax(matmul(images, W) + b), 1), np.argmax(targets, 1)).mean()


def show_digits(images, digits):
    for image, digit in zip(images, digits):
        plt.figure(figsize=(3, 3))
        plt.imshow(image.reshape([28, 28]) * 255, cmap=plt.get_cmap('Greys'))
        plt.colorbar()
        plt.suptitle('This is a {}'.format(digit))
        plt.show()


def compare_softmax_rates(images, targets, training_epochs):
    runs = {lr: softmax_regression(images, targets, lr, training_epochs, 100)[2] for lr in [0.01, 0.0001, 1]}
    return draw(pd.DataFrame(runs), 'softmax')


# In[5]:
show_digits(pixels[:5], mnist[:5, 0])
compare_softmax_rates(pixels, onehot, 500)
