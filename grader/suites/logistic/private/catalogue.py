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
CAPPED_SIGMOID = Mistake(
    "capped the sigmoid too early",
    "Your sigmoid stops changing while it is still some way from 0 and 1. A clip must lie so far "
    "out that it moves no value by more than 1e-5.",
)
DROPPED_ROWS = Mistake(
    "counted an infinite loss as zero",
    "A confidently wrong row costs you nothing, though it should cost the most. Guard the "
    "logarithm instead of discarding its result.",
)
WRONG_COUNT = Mistake(
    "averaged over the wrong count",
    "Your sum is right, but you divide it by 200, N - 1 or the number of columns. A mean divides "
    "by the number of rows that were passed in.",
)
FACTOR_TWO = Mistake(
    "put a factor of 2 in the gradient",
    "Your steps are twice or half as long as they should be. Cross-entropy has no square, so no 2 "
    "appears in its gradient.",
)
ONE_BY_ONE = Mistake(
    "updated the weights one at a time",
    "Each weight's gradient already sees the new values of the weights before it. Find the whole "
    "gradient first, and then step.",
)
CLIPPED_GRADIENT = Mistake(
    "clipped the gradient",
    "Your small steps are right, but large ones are cut short. That hides the oscillation which "
    "you are asked to explain.",
)
FIXED_LENGTH = Mistake(
    "built 500 iterations into the optimizer",
    "Your run ends after 500 errors when another number is asked for. The last argument decides.",
)
BEST_SO_FAR = Mistake(
    "recorded the best error so far",
    "Your errors never rise, even when the weights get worse. Record that of the current weights.",
)
ERROR_PER_STEP = Mistake(
    "recorded an error for every example",
    "You return N errors for each epoch. Record one, outside the loop over the examples.",
)
WRONG_START = Mistake(
    "started from other weights",
    "All your runs start from the same weights, but not from those in the handout.",
)
WRONG_RATES = Mistake(
    "compared other rates", "The rates that you run are not the five in the handout."
)
WRONG_LENGTH = Mistake(
    "did not run for 500 iterations",
    "Your runs have another length than the handout's 500. The small rates need all of them.",
)
NOT_CURVES = Mistake(
    "returned something other than the curves",
    "Each rate maps to its last error, or to the optimizer's whole result. It should map to all "
    "the errors of its run, and nothing else.",
)
NO_LEGEND = Mistake(
    "drew no legend",
    "The five curves are there, but nothing names them. Labels show only once a legend is drawn.",
)
SEPARATE_PLOTS = Mistake(
    "drew each rate on its own plot",
    "Your five curves are on different axes. Make the figure before the loop over the rates, and "
    "show it afterwards.",
)
UNLABELLED_AXIS = Mistake(
    "left an axis unlabelled", "The plot with your five curves must say what both its axes measure."
)
FEW_STEPS = Mistake(
    "took fewer than N steps per epoch",
    "Your steps have the right size, but an epoch ends before it has taken one for every row.",
)
STALE_PREDICTIONS = Mistake(
    "predicted once per epoch",
    "All the steps of an epoch use the weights that it began with, which makes them one large "
    "batch step. Each example needs a prediction from the latest weights.",
)
DECAYING_RATE = Mistake(
    "let the rate decay", "Your steps shrink after the first epoch. Here the rate stays at eta."
)
BY_CLASS = Mistake(
    "shuffled only within each class",
    "Your order is random, but one whole class still comes before the other. Mix all the rows.",
)
ROTATED = Mistake(
    "chose only the first example at random",
    "You start at a random row and then go on in the given order, so the classes stay in blocks.",
)
ONE_SAMPLE = Mistake(
    "kept to one sample of the rows",
    "Rows that your first draw misses are never used. Draw afresh in each epoch, and do not reset "
    "the seed in between.",
)
