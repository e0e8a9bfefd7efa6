"""The parts `digits` and `lenet`. Each network is trained once, for all the checks on it."""

from grader import expect

from ..models import random_digits
from .fitting import Replays
from .structure import check_convolution, check_separate
from .training import TRAINING, UNSEEN, Training


def train(student, sandbox, name, template, rng):
    digits = random_digits(template, rng, TRAINING + UNSEEN)
    return Training(student, name, digits, rng).verdicts(sandbox)


@expect.shared(hidden=True)
def dense(student, sandbox, template, rng):
    return train(student, sandbox, "dense_network", template, rng)


@expect.shared(hidden=True)
def cnn(student, sandbox, template, rng):
    return train(student, sandbox, "cnn", template, rng)


@expect.shared(hidden=True)
def lenet(student, sandbox, template, rng):
    return train(student, sandbox, "lenet5", template, rng)


def require(verdicts, name):
    if failure := verdicts[name]:
        raise failure


def test_digits_dense_separate(student, sandbox, template, rng):
    """Each model from dense_network shares nothing with the others."""
    check_separate(student, sandbox, "dense_network", random_digits(template, rng, 4))


def test_digits_dense_accuracy(dense):
    """dense_network learns to read 80% of unseen digits."""
    require(dense, "accuracy")


def test_digits_dense_parameters(dense):
    """Training changes every array of dense_network."""
    require(dense, "parameters")


def test_digits_dense_losses(dense, student, sandbox, template, rng):
    """Training dense_network follows batch_size and returns the mean loss of each epoch."""
    require(dense, "losses")
    Replays(student, sandbox, "dense_network", random_digits(template, rng, 12)).check()


def test_digits_cnn_convolution(student, rng):
    """cnn begins with a convolution."""
    check_convolution(student, "cnn", rng)


def test_digits_cnn_separate(student, sandbox, template, rng):
    """Each model from cnn shares nothing with the others."""
    check_separate(student, sandbox, "cnn", random_digits(template, rng, 4))


def test_digits_cnn_accuracy(cnn):
    """cnn learns to read 80% of unseen digits."""
    require(cnn, "accuracy")


def test_digits_cnn_parameters(cnn):
    """Training changes every array of cnn."""
    require(cnn, "parameters")


def test_digits_cnn_losses(cnn, student, sandbox, template, rng):
    """Training cnn follows batch_size and returns the mean loss of each epoch."""
    require(cnn, "losses")
    Replays(student, sandbox, "cnn", random_digits(template, rng, 12)).check()


def test_lenet_convolution(student, rng):
    """lenet5 begins with a convolution."""
    check_convolution(student, "lenet5", rng)


def test_lenet_separate(student, sandbox, template, rng):
    """Each model from lenet5 shares nothing with the others."""
    check_separate(student, sandbox, "lenet5", random_digits(template, rng, 4))


def test_lenet_accuracy(lenet):
    """lenet5 learns to read 80% of unseen digits."""
    require(lenet, "accuracy")


def test_lenet_parameters(lenet):
    """Training changes every array of lenet5."""
    require(lenet, "parameters")


def test_lenet_losses(lenet, student, sandbox, template, rng):
    """Training lenet5 follows batch_size and returns the mean loss of each epoch."""
    require(lenet, "losses")
    Replays(student, sandbox, "lenet5", random_digits(template, rng, 12)).check()
