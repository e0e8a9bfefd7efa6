"""The known mistakes. Several are recognised both in functions and in the curves of scripts."""

from grader.expect import Mistake

MIRRORED_SIGMOID = Mistake(
    "flipped the sign in the sigmoid",
    "Your sigmoid falls as z grows. A large positive z should give a value near 1.",
)
OVERFLOW = Mistake(
    "let the sigmoid overflow",
    "Your sigmoid is right until exp overflows. Arrange for the exponential of a large number "
    "never to be taken, or never to be divided by itself.",
)
UNGUARDED_LOG = Mistake(
    "took the logarithm of zero",
    "A confident prediction rounds to exactly 0 or 1, and the logarithm of 0 is infinite even "
    "where it is multiplied by 0. Keep its argument above zero, or work from z.",
)
LARGE_GUARD = Mistake(
    "guarded the logarithm too strongly",
    "Your error matches a clip or an epsilon larger than 1e-5, which hides how wrong a confident "
    "prediction is.",
)
SUMMED_ERROR = Mistake(
    "summed the error instead of averaging",
    "Your error is the sum of the rows' losses. It should not grow with the number of rows.",
)
NEGATED_ERROR = Mistake(
    "returned the log-likelihood",
    "Your error has the right size but is negative. The logarithm of a probability is below zero.",
)
SHIFTED_ERROR = Mistake(
    "added a constant to the error",
    "Your error is the cross-entropy plus or minus 1. Look at the brackets round 1 - t and 1 - y.",
)
ONE_CLASS = Mistake(
    "left out the (1 - t) term",
    "Your error counts only the rows of class 1. A row of class 0 has a loss too.",
)
LOG_BASE = Mistake(
    "used another base of logarithm", "Your error is in base 2 or 10. Use natural logarithms."
)
BROADCAST = Mistake(
    "broadcast a column against a row",
    "Every label is being paired with every prediction. An (N,) array and an (N, 1) array "
    "combine into (N, N).",
)
SUMMED_GRADIENT = Mistake(
    "summed the gradient instead of averaging",
    "Your steps are N times too long. The gradient of a mean is the mean of the gradients.",
)
DIVIDED_TWICE = Mistake(
    "divided the gradient by N twice",
    "Your steps are N times too short. A mean has already been divided by N.",
)
UPHILL = Mistake(
    "stepped uphill", "Your steps follow the gradient. The error falls in the other direction."
)
NO_SIGMOID = Mistake(
    "left the sigmoid out of the gradient",
    "Your gradient compares the labels with z. It should compare them with the probabilities.",
)
SQUARED_ERROR = Mistake(
    "used the gradient of the squared error",
    "Your gradient has a factor y(1 - y). For cross-entropy that factor cancels.",
)
FROZEN_BIAS = Mistake(
    "never updated the bias", "Your last weight never moves. It has a gradient like the others."
)
STALE_GRADIENT = Mistake(
    "kept using the first gradient",
    "Every step of yours is the same as the first. Each needs the gradient at the current weights.",
)
IGNORED_START = Mistake("ignored w0", "Your run starts from fixed weights, whatever w0 is.")
STEP_SHORT = Mistake(
    "took one step too few", "Your weights are those of one iteration fewer than were asked for."
)
EXTRA_ERROR = Mistake(
    "recorded one error too many",
    "You record the error at the start and also after every step. Keep one for each step.",
)
STOPPED_ON_RISE = Mistake(
    "stopped when the error rose",
    "Your run ends the first time that the error goes up. Only the size of the change tells "
    "whether it has settled.",
)
LOOSE_TOLERANCE = Mistake(
    "stopped before the error settled",
    "Your run ends as soon as the change in error is below a tolerance larger than 1e-5.",
)
NOT_RESET = Mistake(
    "did not reset the weights between rates",
    "Each rate carries on from where the last one ended, so the curves cannot be compared. "
    "Assigning an array to a new name does not copy it.",
)
FIXED_OPTIMIZER = Mistake(
    "ignored the optimizer argument",
    "compare_rates always runs gradient_descent. It should run whichever function it is given.",
)
WRONG_LEGEND = Mistake(
    "put the legend in another order",
    "The five curves and the five names are there, but they are paired wrongly. A list of names "
    "is matched to the curves in the order of drawing.",
)
DIVIDED_BY_N = Mistake(
    "divided the stochastic gradient by N",
    "Your N steps together go only as far as one batch step. One example's gradient is not a mean, "
    "so there is nothing to divide by.",
)
ONE_STEP = Mistake(
    "took one step per epoch",
    "Each of your epochs makes a single update. An epoch is N updates, each on one example.",
)
IN_ORDER = Mistake(
    "did not shuffle the examples",
    "You visit the rows in their given order. They are sorted by class, so each epoch learns one "
    "class and then forgets it for the other.",
)
SOME_ROWS = Mistake(
    "drew from only some of the rows",
    "Some rows at one end are never used. Check the range of your indices: an upper bound is "
    "usually left out.",
)
SINGLE_LOSS = Mistake(
    "recorded a single example's loss",
    "The error that you record for an epoch belongs to one example, so it mostly shows which "
    "example came last. It should cover the whole epoch or all the rows.",
)
LABELS_APART = Mistake(
    "shuffled the inputs without their labels",
    "Your steps pair rows of X with the labels of other rows. Both need the same order.",
)
