"""Compare the numpy reference with PyTorch on one CPU thread: values first, then CPU time.

    python -m benchmarks.reference

Needs torch and threadpoolctl, which the project itself does not. Both sides start from the same
weights and see the same batches, so their losses must agree. PyTorch runs under every combination
of the eager settings below, and its fastest one counts.
"""

import itertools
import time
from functools import partial

import numpy as np
import torch
from threadpoolctl import threadpool_info, threadpool_limits
from torch.nn import functional as F

from solution import feedforward, learning_rates, supervised
from solution.arrays import one_hot
from solution.experiments import mnist
from solution.nn.network import shuffled_batches

REPEATS = 7
BATCH_SIZE = 32
OPTIMIZERS = ["default", "foreach", "fused"]
ORDERS = ["C", "F"]  # Of a dense layer's weights in memory. "F" is how nn.Linear keeps them.


def combinations(**choices):
    return [dict(zip(choices, each, strict=True)) for each in itertools.product(*choices.values())]


SGD_SETTINGS = combinations(update=[*OPTIMIZERS, "by hand"], order=ORDERS)
LENET_SETTINGS = combinations(
    update=OPTIMIZERS, order=ORDERS, channels_last=[True, False], mkldnn=[True, False]
)


def leaves(arrays, order="C"):
    return [torch.from_numpy(array.copy(order)).clone().requires_grad_() for array in arrays]


def stepper(parameters, optimizer_class, update):
    """Return step(loss, rate). "By hand" is plain descent without torch.optim's bookkeeping."""

    def by_hand(loss, rate):
        gradients = torch.autograd.grad(loss, parameters)
        with torch.no_grad():
            torch._foreach_add_(parameters, gradients, alpha=-rate)

    def by_optimizer(loss, rate):
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

    if update == "by hand":
        return by_hand
    optimizer = optimizer_class(parameters, **({} if update == "default" else {update: True}))
    return by_optimizer


def dense_stack(X, parameters):
    """Dense layers with ReLU between them."""
    X = torch.addmm(parameters[1], X, parameters[0])
    return dense_stack(X.relu_(), parameters[2:]) if parameters[2:] else X


def lenet_stack(X, parameters):
    W1, b1, W2, b2, *dense = parameters
    X = F.max_pool2d(F.conv2d(X, W1, b1, padding=2), 2).relu_()
    X = F.max_pool2d(F.conv2d(X, W2, b2), 2).relu_()
    return dense_stack(X.permute(0, 2, 1, 3).flatten(1), dense)  # The reference's pixel order.


def torch_epochs(stack, parameters, step, X, labels, rate, epochs, batch_size, decay):
    """The reference's training loop, in PyTorch. Return the last epoch's mean loss."""
    for epoch in range(epochs):
        batches = shuffled_batches(len(X), batch_size)
        total = 0.0
        for number, rows in enumerate(map(torch.from_numpy, batches)):
            scores = stack(X.index_select(0, rows), parameters)
            loss = F.cross_entropy(scores, labels.index_select(0, rows))
            step(loss, rate * (1 - decay * (epoch + number / len(batches)) / epochs))
            total += loss.item() * len(rows)
    return total / len(X)


# Each workload below prepares one run, untimed, and returns the call to time. That call returns
# the final loss. With no settings it is the reference's run, and with them PyTorch's.


def tiny_mlp(_digits, update=None, order="C"):
    data = feedforward.generateData(200, "c")
    model = feedforward.Model(2, 1, 8, 2, "R")
    model.setInput(data[:100])
    model.setTest(data[100:])
    if update is None:
        return lambda: model.train(1000, 0.1)[-1, 0]

    parameters = leaves([array.astype(np.float32) for array in model._network.parameters()], order)
    step = stepper(parameters, torch.optim.SGD, update)
    X, X_test = torch.tensor(data[:, :2], dtype=torch.float32).split(100)
    T, T_test = torch.tensor(data[:, 2:], dtype=torch.float32).split(100)

    def run():
        for _ in range(1000):
            loss = F.binary_cross_entropy_with_logits(dense_stack(X, parameters), T)
            with torch.inference_mode():
                F.binary_cross_entropy_with_logits(dense_stack(X_test, parameters), T_test).item()
            step(loss, 0.1)
        return loss.item()

    return run


def softmax_regression(digits, update=None, order="C"):
    X = digits.images.reshape(-1, 784)
    if update is None:
        Y = one_hot(digits.labels, 10)
        return lambda: learning_rates.softmax_regression(X, Y, 0.01, 30, 100)[2][-1]
    parameters = leaves([np.zeros((784, 10), np.float32), np.zeros(10, np.float32)], order)
    step = stepper(parameters, torch.optim.SGD, update)
    data = torch.tensor(X), torch.tensor(digits.labels)
    return partial(torch_epochs, dense_stack, parameters, step, *data, 0.01, 30, 100, decay=0)


def dense_network(digits, update=None, order="C"):
    model = supervised.dense_network()
    if update is None:
        return lambda: model.fit(digits.images, digits.labels, 5, BATCH_SIZE)[-1]
    parameters = leaves(model.parameters(), order)
    step = stepper(parameters, torch.optim.SGD, update)
    data = torch.tensor(digits.images).flatten(1), torch.tensor(digits.labels)
    return partial(torch_epochs, dense_stack, parameters, step, *data, model.rate, 5, BATCH_SIZE, 1)


def lenet5(digits, update=None, order="C", channels_last=False, mkldnn=False):
    model = supervised.lenet5()
    if update is None:
        return lambda: model.fit(digits.images, digits.labels, 1, BATCH_SIZE)[-1]
    torch.backends.mkldnn.enabled = mkldnn
    layout = torch.channels_last if channels_last else torch.contiguous_format
    parameters = [
        W.detach().permute(3, 2, 0, 1).clone(memory_format=layout).requires_grad_()
        if W.ndim == 4
        else W
        for W in leaves(model.parameters(), order)
    ]
    step = stepper(parameters, torch.optim.Adam, update)
    data = torch.tensor(digits.images).view(-1, 1, 28, 28), torch.tensor(digits.labels)
    return partial(torch_epochs, lenet_stack, parameters, step, *data, model.rate, 1, BATCH_SIZE, 1)


def race(workload, settings, digits):
    """Time every contender in turn, several times over, and compare their best times."""
    contenders = [{}, *settings]
    seconds = np.empty((REPEATS, len(contenders)))
    losses = np.empty_like(seconds)
    for place in np.ndindex(seconds.shape):
        np.random.seed(0)
        run = workload(digits, **contenders[place[1]])
        start = time.process_time()
        losses[place] = run()
        seconds[place] = time.process_time() - start
    np.testing.assert_allclose(losses, losses[0, 0], rtol=0.02, err_msg="the runs differ")

    ours, *theirs = seconds.min(axis=0)
    with_optim = min(t for t, s in zip(theirs, settings, strict=True) if s["update"] != "by hand")
    print(
        f"{workload.__name__:20}{ours:9.3f}{min(theirs):11.3f}{ours / min(theirs):7.2f}"
        f"{ours / with_optim:13.2f}  {settings[np.argmin(theirs)]}"
    )


def check_layers():
    """Convolution, pooling (with ties) and their gradients must equal PyTorch's."""
    rng = np.random.default_rng(0)
    ours, theirs = [], []
    for stride, padding in itertools.product([1, 2, 3], [0, 1, 2]):
        X, W, b = rng.normal(size=(3, 9, 8, 2)), rng.normal(size=(3, 4, 2, 5)), rng.normal(size=5)
        Y = supervised.conv2d_forward(X, W, b, stride, padding)
        dY = rng.normal(size=Y.shape)
        ours += [Y, *supervised.conv2d_backward(dY, X, W, stride, padding)]
        X, W, b = leaves([X, W, b])
        Y = F.conv2d(X.permute(0, 3, 1, 2), W.permute(3, 2, 0, 1), b, stride, padding)
        Y = Y.permute(0, 2, 3, 1)
        theirs += [Y, *torch.autograd.grad(Y, [X, W, b], torch.tensor(dY))]
    for size in (2, 3):
        X = rng.integers(4, size=(3, 6, 12, 2)).astype(float)
        Y = supervised.max_pool_forward(X, size)
        dY = rng.normal(size=Y.shape)
        ours += [Y, supervised.max_pool_backward(dY, X, size)]
        (X,) = leaves([X])
        Y = F.max_pool2d(X.permute(0, 3, 1, 2), size).permute(0, 2, 3, 1)
        theirs += [Y, *torch.autograd.grad(Y, X, torch.tensor(dY))]
    worst = max(np.abs(a - b.detach().numpy()).max() for a, b in zip(ours, theirs, strict=True))
    assert worst < 1e-10, f"a layer differs from PyTorch by {worst}"
    print(f"{len(ours)} layer outputs and gradients agree with PyTorch within {worst:.0e}.")


def main():
    threadpool_limits(1)
    torch.set_num_threads(1)
    kernels = [pool["architecture"] for pool in threadpool_info() if "architecture" in pool]
    print(f"numpy {np.__version__} (BLAS kernels: {', '.join(kernels)}), torch {torch.__version__}")
    check_layers()
    digits, _ = mnist.load_subset()
    print(f"{'':20}{'numpy, s':>9}{'PyTorch, s':>11}{'ratio':>7}{'torch.optim':>13}  fastest")
    for workload in (tiny_mlp, softmax_regression, dense_network):
        race(workload, SGD_SETTINGS, digits)
    race(lenet5, LENET_SETTINGS, digits)


if __name__ == "__main__":
    main()
