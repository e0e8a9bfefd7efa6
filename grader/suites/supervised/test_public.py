"""Small examples and properties. The networks are only trained in earnest by hidden checks."""

import numpy as np

from grader import expect

from .models import built, check_interface, is_dense, lenet_sizes, random_digits, verdict
from .plane import check_curve, region_chances

# Image shape, filter shape, stride, padding and output shape.
CONVOLUTIONS = [
    ((2, 4, 5, 3), (2, 3, 3, 4), 1, 0, (2, 3, 3, 4)),
    ((2, 4, 5, 2), (3, 2, 2, 3), 1, 2, (2, 6, 8, 3)),
    ((3, 6, 7, 2), (3, 2, 2, 1), 2, 1, (3, 3, 4, 1)),
]
TO_POOL = [[1, 5, -4, -2], [3, 2, -3, -7], [0, 4, 6, 8], [9, 7, 2, 1]]


def picture(rows):
    """One image with one channel."""
    return np.array(rows, dtype=float)[None, :, :, None]


def test_curve_examples(student):
    """bezier_points follows a line, a parabola and a cubic, at new places each time."""
    for power in 1, 2, 3:
        # These control points make the curve y = x ** power.
        control = np.column_stack([np.linspace(0, 1, power + 1), [0] * power + [1]])
        x, y = expect.array(student.bezier_points(control, 50), (50, 2), "the array of points").T
        expect.close(y, x**power, f"the points' y, which should be x ** {power},", atol=1e-4)
        expect.that(np.ptp(x) > 0.5, "The points must spread along the whole curve.")
    again = expect.array(student.bezier_points(control, 50), (50, 2), "the array of points")
    expect.that(set(again[:, 0]) != set(x), "Each call must choose new random places.")


def test_curve_error_example(student):
    """mean_absolute_error of [1, 2, 6] against [2, 2, 1] is 2."""
    error = student.mean_absolute_error(np.array([1.0, 2, 6]), np.array([2.0, 2, 1]))
    expect.close(error, 2, "the mean absolute error")


def test_curve_rehearsal(student, rng):
    """fit_curve learns the handout's S-shaped curve in one try."""
    t = rng.random(500)
    curve = np.column_stack([1.5 * t - 1.5 * t**2 + t**3, 3 * t**2 - 2 * t**3])
    check_curve(student, curve[:200, 0], rng.normal(curve[:200, 1], 0.02), curve[200:])


def test_region_example(student):
    """inside tells an arrowhead from its notch, with the vertices in either direction."""
    arrowhead = np.array([[0.0, 0], [4, 2], [0, 4], [1, 2]])
    points = np.array([[2, 2.5], [0.5, 0.5], [2, 2], [0.5, 2], [0.2, 3], [3, 1], [5, 3], [-1, 4]])
    for polygon in arrowhead, arrowhead[::-1]:
        answers = student.inside(points, polygon)
        expect.close(answers, [1, 1, 1, 0, 0, 0, 0, 0], "what inside returns")


def test_region_rehearsal(student, rng):
    """fit_region returns a model whose predict gives one probability per point."""
    points = rng.random((200, 2))
    labels = points[:, 1] < 0.25 + np.abs(points[:, 0] - 0.5)
    chances = region_chances(student, points, labels, points[:150])
    learnt = chances[labels[:150]].mean() > chances[~labels[:150]].mean() + 1e-6
    expect.that(learnt, "The points labelled 1 must get higher probabilities than the others.")


def test_layers_conv_example(student):
    """conv2d_forward reproduces the handout's example, also with a stride and padding."""
    X, W = picture([[1, 2, 3], [4, 5, 6]]), np.array([1.0, 0, 2, -1]).reshape(2, 2, 1, 1)
    b = np.array([10.0])
    expect.close(student.conv2d_forward(X, W, b), picture([[14, 16]]), "the output")
    expect.close(student.conv2d_forward(X, W, b, 2, 1), picture([[9, 11], [10, 15]]), "the output")


def test_layers_conv_channels(student, rng):
    """conv2d_forward handles batches, channels, and images and filters that are not square."""
    for images, filters, stride, padding, outputs in CONVOLUTIONS:
        X, W, b = rng.normal(size=images), rng.normal(size=filters), rng.normal(size=filters[3])
        Y = expect.array(student.conv2d_forward(X, W, b, stride, padding), outputs, "the output")
        if not padding:
            corner = X[-1, -filters[0] :, -filters[1] :]
            value = np.sum(corner * W[..., -1]) + b[-1]
            expect.close(Y[-1, -1, -1, -1], value, "the output's last entry", atol=1e-4)


def test_layers_conv_slopes(student, rng):
    """conv2d_backward agrees with how the output of your conv2d_forward changes."""
    for images, filters, stride, padding, outputs in CONVOLUTIONS:
        point = [rng.normal(size=shape) for shape in (images, filters, filters[3])]
        dY = rng.normal(size=outputs)
        Y = expect.array(student.conv2d_forward(*point, stride, padding), outputs, "the output")
        changes = []
        for i, values in enumerate(point):
            # The output is linear in each argument, so a large step gives the exact slope.
            step = rng.normal(size=values.shape)
            moved = student.conv2d_forward(
                *point[:i], values + step, *point[i + 1 :], stride, padding
            )
            changes.append((step, np.sum(dY * (expect.array(moved, outputs, "the output") - Y))))
        given = student.conv2d_backward(dY, *point[:2], stride, padding)
        given = expect.sequence(given, 3, "what conv2d_backward returns")
        for name, gradient, (step, change) in zip(("dX", "dW", "db"), given, changes, strict=True):
            slope = np.sum(expect.array(gradient, step.shape, name) * step)
            what = f"the change in sum(dY * output) that {name} predicts for a random step"
            expect.close(slope, change, what, atol=1e-2)


def test_layers_pool_example(student):
    """max_pool_forward reproduces the handout's example."""
    X = picture(TO_POOL)
    expect.close(student.max_pool_forward(X), picture([[5, -2], [9, 8]]), "the output")
    expect.close(student.max_pool_forward(X, 4), picture([[9]]), "the output")


def test_layers_pool_backward_example(student):
    """max_pool_backward reproduces the handout's example."""
    dX = student.max_pool_backward(picture([[10, 20], [-30, 40]]), picture(TO_POOL))
    expect.close(dX, picture([[0, 10, 0, 20], [0, 0, 0, 0], [0, 0, 0, 40], [-30, 0, 0, 0]]), "dX")


def test_digits_dense_interface(student, template, rng):
    """dense_network's model has working fit, predict and parameters methods."""
    check_interface(student, "dense_network", random_digits(template, rng, 16))


def test_digits_dense_layer(student):
    """dense_network does not begin with a convolution."""
    first, filters = built(student, "dense_network").parameters()[0], []
    verdict(lambda: filters.append(built(student, "cnn").parameters()[0].shape))
    like_filters = first.ndim == 4 or (np.squeeze(first).ndim > 1 and first.shape in filters)
    expect.that(
        not like_filters or is_dense(first) or first.size >= 14 * 14 * 10,  # A shrunken image.
        "The dense network's first array holds filters. Convolutions belong in cnn.",
        actual=f"weights of shape {first.shape}",
    )


def test_digits_cnn_interface(student, template, rng):
    """cnn's model has the same methods, and starts with filters."""
    first = check_interface(student, "cnn", random_digits(template, rng, 16))[0]
    expect.that(
        not is_dense(first),
        "parameters() must start with the filters of a convolution, not a weight per pixel.",
        actual=f"a first array of shape {first.shape}",
    )


def test_lenet_interface(student, template, rng):
    """lenet5's model has working fit, predict and parameters methods."""
    check_interface(student, "lenet5", random_digits(template, rng, 16))


def test_lenet_size(student):
    """lenet5's model has 61,706 or 44,426 parameters, less any biases that it leaves out."""
    sizes = [array.size for array in built(student, "lenet5").parameters()]
    expect.that(
        sum(sizes) in lenet_sizes(),
        "LeNet-5 has another number of parameters. Check each layer's size.",
        expected="with biases, 61,706 if the first convolution pads by 2, else 44,426",
        actual=f"{sum(sizes):,}, in arrays of sizes {expect.brief(sizes)}",
    )
