import numpy as np
import pytest
from matplotlib.figure import Figure

from grader.sandbox.child import figure_data

PICTURE = np.arange(6.0).reshape(3, 2)


@pytest.mark.parametrize(
    ("draw", "upright"),
    [
        (lambda axes: axes.imshow(PICTURE), True),
        (lambda axes: axes.matshow(PICTURE), True),
        (lambda axes: axes.imshow(PICTURE, extent=(0, 1, 0, 1)), True),
        (lambda axes: axes.imshow(PICTURE, origin="lower"), False),
        (lambda axes: (axes.imshow(PICTURE), axes.invert_yaxis()), False),
        (lambda axes: axes.pcolormesh(PICTURE), False),
        (lambda axes: axes.pcolormesh(PICTURE[::-1]), True),
        (lambda axes: (axes.pcolormesh(PICTURE), axes.invert_yaxis()), True),
    ],
)
def test_an_image_is_read_as_it_is_seen(draw, upright):
    figure = Figure()
    draw(figure.add_subplot())
    (image,) = figure_data.read(figure, 1).panels[0].images
    np.testing.assert_array_equal(image, PICTURE if upright else PICTURE[::-1])
