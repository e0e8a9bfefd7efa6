"""The words of each known mistake. Its name completes "41 students ..."."""

from collections.abc import Mapping
from typing import Any

from grader import expect
from grader.expect import Mistake

HINTS = {
    "left out the binomial coefficients": "Your points fit weights that lack comb(d, i). A Bézier "
    "point is a weighted average of the control points, so the weights must add up to 1.",
    "joined the control points with straight lines": "Your points lie on the straight lines "
    "between the control points. The curve blends all of them at once.",
    "used the same places every time": "Two calls give the same points. Draw the places at "
    "random, and do not reseed the generator inside the function.",
    "added noise to x": "Your x values have noise in them. It belongs to y alone.",
    "took noise for a variance": "Your noise has the square, or the square root, of the standard "
    "deviation asked for.",
    "used uniform noise": "Your noise fills a fixed band evenly. It should be normal.",
    "gave all points the same noise": "One draw moves the whole curve. Each point needs its own.",
    "summed the errors": "Your answer is the total of the errors, not their mean.",
    "squared the errors": "Your answer comes from squared differences, not absolute ones.",
    "let errors cancel": "Errors of opposite signs cancel in your answer. Take each one's "
    "absolute value before averaging.",
    "took the median error": "Your answer is the median of the errors, not their mean.",
    "fitted a straight line": "Your model's predictions lie on a straight line. Check that the "
    "hidden layers have their tanh, centre and scale x, and train for long enough to bend.",
    "treated the polygon as convex": "Your answer asks whether a point is on the inner side of "
    "every edge, which only works without dents. Think of a ray leaving the point.",
    "tested the bounding box": "Your answer is that of the rectangle around the polygon.",
    "left out the closing edge": "Your answer ignores the edge from the last vertex to the first.",
    "counted a vertex twice": "A ray through a vertex meets both of its edges, or neither, in "
    "your count. Let each edge own one of its ends.",
    "assumed one direction of vertices": "Your answer is right with the vertices in one "
    "direction, but finds nothing inside when they are reversed.",
    "flipped the filter": "Your answer has the filter turned half round. Here each weight meets "
    "the pixel straight under it, in the forward pass and in its gradients.",
    "left out the bias": "Your output is right except that the biases are missing.",
    "added the bias more than once": "Your output has the bias once per input channel or per "
    "weight. Each output gets it once.",
    "padded with copies of the image": "Your border repeats the image. It should be zeros.",
    "averaged a gradient": "dW or db is divided by a count. Both are plain sums over the batch "
    "and over every position; any averaging is already in dY.",
    "kept only one image's gradient": "dW or db comes from one image. All of them contribute.",
    "overwrote overlapping gradients": "Where windows overlap, your dX keeps only one of them. A "
    "pixel gets a share from every window that it is in.",
    "left the padding in dX": "Your dX has the shape of the padded image. The border is not part "
    "of X, so cut it off.",
    "cut the padding from one side": "Your dX is shifted by the padding, which lies on all four "
    "sides of the image.",
    "ignored the stride in the backward pass": "Your gradients place the windows one pixel "
    "apart. They must sit where they sat in the forward pass.",
    "pooled by averaging": "Your answer treats all entries of a window alike. In max pooling "
    "only the largest counts, forward and backward.",
    "started the maximum at zero": "Windows that hold only negative values come out as 0.",
    "returned the mask without dY": "You mark each window's largest entry with 1. It should get "
    "that window's gradient.",
    "scaled dY by the maximum": "Your gradient is multiplied by the window's largest value. The "
    "slope of a maximum with respect to its largest entry is 1.",
    "used weights that only suit cubics": "Your curve is right for four control points but not for "
    "five. The degree, and with it every weight, follows from their number.",
    "covered only part of the curve": "Your points are on the curve, but none comes near one of "
    "its ends. The curve's parameter runs all the way from 0 to 1.",
    "scaled by the statistics of predict's input": "Your model gives the same answers when all its "
    "inputs are shrunk and shifted together. Keep the mean and scale of the training data, and use "
    "those in predict.",
    "counted only single crossings as inside": "You miss the points whose ray leaves the polygon, "
    "enters and leaves again. Any odd number of crossings means inside.",
    "learnt a straight boundary": "Your probabilities are the sigmoid of a linear function, which "
    "can only cut the square in two. Hidden layers need an activation between them.",
    "returned scores instead of probabilities": "Your predictions are negative outside and "
    "positive inside. The output unit's sigmoid is missing from predict.",
    "returned labels instead of probabilities": "Your predictions are all exactly 0 or 1. Return "
    "the probability itself, before any threshold.",
    "cut everything away when there is no padding": "Your dX is right with padding and empty "
    "without. A slice that ends at -0 ends at the start.",
    "took the maximum across channels": "Only one channel of each window gets a gradient. Every "
    "channel has a maximum of its own.",
    "assumed windows of size 2": "Your answer is right for 2x2 windows but not for 3x3. Look for a "
    "2 that should be the size.",
    "began a convolutional network with a dense layer": "Each weight in the first array belongs to "
    "one place in the image. A convolution slides the same small filters over every place, and "
    "they come first in parameters().",
    "shared weights between models": "Making or training one model changes another. Look for "
    "layers kept in a global, a class attribute or a default argument: those are made only once.",
    "shared the optimizer's state between models": "A model learns differently depending on what "
    "an earlier one was taught. Momentum and other running averages belong to one model, and start "
    "afresh with it.",
    "left a layer untrained": "An array ends training as it began, or only shrinks. Follow its "
    "gradient from the backward pass to the update, and check that parameters() reads the arrays "
    "that the update writes.",
    "listed weights that predict does not use": "Your predictions stay the same when the first "
    "array is overwritten. parameters() must read the weights that the forward pass uses.",
    "left the biases out of parameters()": "Your output layer has biases that training changes, "
    "but parameters() does not list them. They are trainable arrays too.",
    "listed biases before weights": "parameters() starts with one number per unit, followed by the "
    "first layer's weights. The weights come first.",
    "left a dense layer out of LeNet": "Your count is that of LeNet-5 with one hidden dense layer. "
    "It has two, of 120 and 84 units, before the 10 outputs.",
    "took the softmax over the batch": "Your probabilities add up to 1 over the images. They "
    "should do so over the ten digits of each image.",
    "ignored batch_size": "Two batch sizes give exactly the same weights. Cut the data by the size "
    "that fit is given, and take a step for each piece.",
    "returned a loss per batch": "fit returns as many losses as it takes steps. Average those of "
    "each epoch into one.",
    "added up the losses instead of averaging them": "The loss grows with the number of images. An "
    "epoch's loss is a mean over its examples.",
    "averaged the loss twice": "The loss is the mean cross-entropy divided once more by the number "
    "of images in a batch.",
    "reported one batch's loss for the epoch": "Your epoch's loss is exactly that of a single "
    "batch. Every batch counts towards the mean.",
    "averaged the loss over earlier epochs too": "Your second loss is the mean of the first two "
    "epochs. Start the tally afresh in each epoch.",
}


def named(name: str) -> Mistake:
    return Mistake(name, HINTS[name])


def first_seen(signs: Mapping[str, object]) -> Mistake | None:
    return next((named(name) for name, seen in signs.items() if seen), None)


def reproducing(actual: Any, right: Any, wrong: Mapping[str, list[Any]]) -> Mistake | None:
    """The first mistake that has `actual` among its answers, unless `actual` is right."""
    if expect.is_close(actual, right):
        return None
    return first_seen({k: any(expect.is_close(actual, w) for w in wrong[k]) for k in wrong})
