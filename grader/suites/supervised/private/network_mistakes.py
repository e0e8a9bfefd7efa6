"""Known mistakes that the public checks of a digit network run into."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake

from ..models import Network, built, first_weights, is_dense
from .hints import first_seen

# Without the layer of 84 units or that of 120, for each of the two paddings.
SHALLOW_LENETS = [2572 + (flat + 11) * units + 10 for flat in (400, 256) for units in (120, 84)]


def _interface(name: str, check: str) -> object:
    def probe(student: Any, rng: Generator) -> Mistake | None:
        arrays, model = built(student, name).parameters(), Network(student, name).model
        images = rng.random((6, 28, 28, 1))
        losses = expect.array(model.fit(images, np.arange(6), 2, 2), (None,), "the losses")
        P = expect.array(model.predict(images), (6, 10), "the probabilities")
        signs = {
            "returned a loss per batch": len(losses) == 6,
            "took the softmax over the batch": expect.is_close(P.sum(axis=0), np.ones(10)),
            "listed biases before weights": first_weights(arrays) == 1
            and arrays[0].size in arrays[1].shape,
            "began a convolutional network with a dense layer": name != "dense_network"
            and is_dense(arrays[0]),
        }
        return first_seen(signs)

    return expect.diagnoses(check)(probe)


dense_interface = _interface("dense_network", "digits.dense_interface")
cnn_interface = _interface("cnn", "digits.cnn_interface")
lenet_interface = _interface("lenet5", "lenet.interface")


@expect.diagnoses("lenet.size")
def lenet_size(student: Any) -> Mistake | None:
    size = sum(array.size for array in built(student, "lenet5").parameters())
    return first_seen({"left a dense layer out of LeNet": size in SHALLOW_LENETS})
