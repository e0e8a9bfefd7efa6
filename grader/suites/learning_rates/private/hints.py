"""The known mistakes: what each is called, and the idea behind its fix."""

from grader.expect import Mistake

PRODUCTS = Mistake(
    "mixed up the elementwise and the matrix product",
    "multiply pairs up entries in the same place. matmul combines each row of A with each column "
    "of B.",
)
OPERAND_ORDER = Mistake(
    "multiplied the matrices in the wrong order",
    "Your answer is B times A. For matrices the order matters.",
)

NOT_DIVIDED = Mistake(
    "did not divide each step by n",
    "Each example's term of the cost is divided by n, and so its gradient is too.",
)
EXTRA_TWO = Mistake(
    "lost or gained a factor of 2 in the gradient",
    "Differentiating the square gives a 2, which cancels the 2 under the cost.",
)
ASCENT = Mistake(
    "stepped up the gradient",
    "Your parameters move to where the cost rises. Descent goes against the gradient.",
)
IN_TURN = Mistake(
    "updated one parameter before finding the other's gradient",
    "Both gradients belong to the same point. Find the error once, and then move both parameters.",
)
FULL_BATCH = Mistake(
    "took one step per epoch",
    "Your answer is one step on all the data. Here each example gets a step of its own, from "
    "where the last one ended.",
)
OTHER_ORDER = Mistake(
    "visited the examples in another order",
    "Your answer is that of a shuffled or sorted pass. An epoch takes the examples just as they "
    "are given.",
)
IGNORED_START = Mistake(
    "ignored the starting values",
    "Your answer is that of a run from zero. Training starts from the w and b that are passed in.",
)
COST_SCALE = Mistake(
    "divided the cost by the wrong number",
    "Your costs are a fixed multiple of the right ones. Compare your divisor with the handout's.",
)
STOPS_EARLY = Mistake(
    "stopped training early",
    "When the cost stands still, your list is short. Every epoch is run and recorded.",
)
KEPT_COSTS = Mistake(
    "kept costs from an earlier call",
    "Your list grows from one call to the next. A global list, or one that is a default argument, "
    "is made only once.",
)
COST_TOO_EARLY = Mistake(
    "recorded the cost before the epoch",
    "Your first cost belongs to the starting line. Each cost is taken after its epoch's last step.",
)

NOT_RESET = Mistake(
    "did not reset the weights between rates",
    "Each run carries on from the one before. For a fair comparison, all start at the same point.",
)
OTHER_RATES = Mistake(
    "trained at other rates",
    "The rates that reach your training function are not the three in the handout. Count the "
    "zeros.",
)
OTHER_EPOCHS = Mistake(
    "ignored n_epochs",
    "Your runs do not last the number of epochs that the caller asked for.",
)
OTHER_BATCH_SIZE = Mistake(
    "compared the rates with another batch size",
    "Your curves come from runs whose batches do not have 100 rows.",
)
NO_LEGEND = Mistake(
    "drew no legend",
    "The curves are right, but nothing on the plot names them. Labels only appear once a legend "
    "is drawn.",
)
WRONG_LEGEND = Mistake(
    "gave curves the wrong names in the legend",
    "The curves are right, but an entry names another rate or rounds it away. Make each label "
    "from the rate of its own run, with all its digits.",
)
SIDEWAYS = Mistake(
    "swapped the axes",
    "Your costs run along the horizontal axis. That is the place of the epochs.",
)
SEPARATE_PLOTS = Mistake(
    "drew each rate on a plot of its own",
    "To be compared, the curves share one set of axes. Start the plot before the first run, and "
    "finish it after the last.",
)

WRONG_AXIS = Mistake(
    "took the softmax over the wrong axis",
    "Each row is one example, so each row must add up to 1 on its own.",
)
OVERFLOW = Mistake(
    "let the exponentials overflow",
    "Your softmax is right for small numbers. Shifting a row by a constant does not change its "
    "softmax, so choose a shift for each row that keeps its exponentials in range.",
)
CLIPPED = Mistake(
    "clipped the scores",
    "Clipping makes different large scores equal, which changes the answer. A shift of each row "
    "does not.",
)
SUMMED = Mistake(
    "summed the gradient over the batch instead of averaging",
    "Your step grows with the batch. A batch's cost is a mean, so its gradient is too.",
)
WRONG_MEAN = Mistake(
    "averaged the gradient over the wrong count",
    "A batch's cost is a mean over that batch's rows: not over all the data, nor over the classes.",
)
FROZEN_BIAS = Mistake(
    "never updated the biases",
    "W moves, but b stays at zero. Each bias has a gradient too.",
)
RANDOM_START = Mistake(
    "started from random weights",
    "At a rate too small to move them, your weights are not zero. With no hidden layer there is "
    "no symmetry to break, and training starts from zeros.",
)
COST_TOO_LATE = Mistake(
    "recorded the cost after the step",
    "A batch's cost comes from the same probabilities as its gradient, before the weights move.",
)
LARGE_EPSILON = Mistake(
    "guarded the logarithm with too large an epsilon",
    "Your costs are those of probabilities with a visible amount added. The handout gives the "
    "most that is allowed.",
)
LAST_BATCH = Mistake(
    "recorded only the last batch's cost",
    "An epoch's cost is the mean over all of its batches.",
)
NO_SHUFFLE = Mistake(
    "never shuffled the rows",
    "Your weights are those of batches taken in the given order. Data is often sorted by class, "
    "so such batches are not fair samples.",
)
SKIPPED_ROWS = Mistake(
    "left rows out of an epoch",
    "Some rows never reach a batch, although the batch size divides their number. An epoch deals "
    "out every row exactly once.",
)
UNPAIRED = Mistake(
    "shuffled X and Y apart",
    "Rows are trained towards other rows' classes. One order must be applied to both arrays.",
)
SAME_BATCHES = Mistake(
    "kept the same batches in every epoch",
    "The rows are dealt into batches only once. Shuffle the rows themselves, anew in each epoch.",
)
PERCENT = Mistake(
    "did not return a fraction",
    "Your accuracy is a percentage or a count. It should be a share of the rows, from 0 to 1.",
)
NO_BIAS = Mistake(
    "left the biases out of the prediction",
    "Your accuracy is that of W alone. The scores include b, as they do in training.",
)
UPSIDE_DOWN = Mistake(
    "drew the digits upside down",
    "The first 28 pixels are the top row of the picture, and yours are at the bottom.",
)
POSITION = Mistake(
    "titled the digits with their position",
    "Your titles count the pictures. Each should give the label that belongs to its picture.",
)
OVERDRAWN = Mistake(
    "drew the digits over each other",
    "All the pictures are on one set of axes, where only the last can be seen. Each needs its own.",
)
TRANSPOSED = Mistake(
    "drew the digits transposed",
    "Your pictures are mirrored in the diagonal. The 784 pixels run row by row.",
)
