"""The part `layers`."""

from grader import expect

from .layers import Convolution, pool, unpool, untied

# Images (N, height, width, channels), filters (height, width, channels out), stride and padding.
PLAIN = [
    ((2, 5, 5, 2), (3, 3, 2)),
    ((3, 5, 7, 2), (2, 3, 4)),
    ((1, 6, 4, 1), (4, 1, 1)),
    ((2, 3, 2, 4), (3, 2, 3)),
    ((2, 2, 3, 3), (1, 1, 2)),
    ((37, 3, 3, 1), (2, 2, 2)),
]
STRIDED = [
    ((2, 5, 5, 2), (3, 3, 2), 2, 0),
    ((2, 4, 5, 2), (3, 3, 3), 1, 1),
    ((2, 6, 7, 3), (3, 2, 2), 2, 1),  # The last row and column of the padded image go unused.
    ((1, 9, 7, 1), (2, 3, 2), 3, 0),  # Rows between the windows go unused too.
    ((2, 7, 4, 2), (4, 3, 1), 3, 2),
    ((1, 3, 4, 1), (5, 5, 2), 1, 2),  # The filter only fits thanks to the padding.
    ((2, 3, 2, 1), (2, 3, 2), 1, 3),  # Some windows hold nothing but padding.
    ((2, 8, 6, 1), (3, 3, 1), 2, 0),
]
# The shape after pooling, and the window's size unless it is the default.
POOLINGS = [
    ((2, 2, 2, 2),),
    ((3, 2, 3, 4), 2),
    ((2, 3, 2, 2), 3),
    ((1, 1, 2, 1), 4),
    ((2, 2, 3, 2), 1),
    ((37, 1, 1, 1), 2),
]


def check_forward(student, rng, cases):
    for case in cases:
        layer = Convolution.random(rng, *case)
        Y = student.conv2d_forward(layer.X, layer.W, layer.b, *case[2:])
        expect.close(Y, layer.forward(), "the output")


def check_backward(student, rng, cases, names):
    for case in cases:
        layer = Convolution.random(rng, *case)
        dY = rng.normal(size=layer.output_shape())
        given = student.conv2d_backward(dY, layer.X, layer.W, *case[2:])
        given = expect.sequence(given, 3, "what conv2d_backward returns")
        for actual, (name, expected) in zip(given, layer.backward(dY).items(), strict=True):
            if name in names:  # A lone db can be near 0 by chance, so atol follows the terms.
                expect.close(actual, expected, name, atol=1e-4)


def test_layers_conv(student, rng):
    """conv2d_forward is right with the default stride and padding."""
    check_forward(student, rng, PLAIN)


def test_layers_conv_strided(student, rng):
    """conv2d_forward is right for any stride and padding."""
    check_forward(student, rng, STRIDED)


def test_layers_input_gradient(student, rng):
    """conv2d_backward's dX is right with the default stride and padding."""
    check_backward(student, rng, PLAIN, ["dX"])


def test_layers_input_gradient_strided(student, rng):
    """conv2d_backward's dX is right for any stride and padding."""
    check_backward(student, rng, STRIDED, ["dX"])


def test_layers_filter_gradient(student, rng):
    """conv2d_backward's dW and db are right with the default stride and padding."""
    check_backward(student, rng, PLAIN, ["dW", "db"])


def test_layers_filter_gradient_strided(student, rng):
    """conv2d_backward's dW and db are right for any stride and padding."""
    check_backward(student, rng, STRIDED, ["dW", "db"])


def test_layers_pool(student, rng):
    """max_pool_forward keeps the largest value of each window, for any size."""
    for pooled, *given in POOLINGS:
        size = given[0] if given else 2
        X = untied(rng, pooled, size)
        expect.close(student.max_pool_forward(X, *given), pool(X, size), "the output")


def test_layers_pool_backward(student, rng):
    """max_pool_backward sends each gradient to the largest entry of its window."""
    for pooled, *given in POOLINGS:
        size = given[0] if given else 2
        X, dY = untied(rng, pooled, size), rng.normal(size=pooled)
        expect.close(student.max_pool_backward(dY, X, *given), unpool(dY, X, size), "dX")
