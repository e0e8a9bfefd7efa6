"""The known mistakes: what each is called, and the idea behind its fix."""

from grader.expect import Mistake

ONES_LAST = Mistake(
    "put the column of ones last",
    "The ones are in the last column. They multiply the biases, which are in row 0, so they come "
    "first.",
)
NO_ROOT = Mistake(
    "left out the square root",
    "This is the mean squared error. Its root is what has the same units as the targets.",
)
NOT_ALL_ENTRIES = Mistake(
    "did not average over all entries",
    "The RMSE takes one mean over every squared difference, in all rows and columns, and then one "
    "root.",
)
VARIANCE = Mistake(
    "used the variance for the standard deviation",
    "Your spreads are the squares of the right ones, so they are not in the units of the data.",
)
POOLED = Mistake(
    "took statistics of the whole array",
    "Each column has its own units, so it needs its own mean and standard deviation.",
)
TWO_DEVIATIONS = Mistake(
    "mixed two kinds of standard deviation",
    "One of X and T gets the population's deviation and the other the sample's. Either is fine, "
    "but use the same for both.",
)
OWN_STATISTICS = Mistake(
    "recomputed the statistics from the new rows",
    "A network only understands the scale that it was trained on. New rows are standardized with "
    "the training statistics in stand_parms.",
)
UNDO_ORDER = Mistake(
    "undid standardization in the wrong order",
    "Standardizing shifts and then scales. To undo two steps, undo the last one first.",
)
OTHER_STATISTICS = Mistake(
    "mixed up the statistics of X and T",
    "Inputs and targets have different units, and stand_parms has separate entries for each.",
)

NO_BIAS_ROW = Mistake(
    "left out the bias row",
    "Each unit has one weight per input and also a bias, so a matrix needs one more row.",
)
POSITIVE = Mistake(
    "drew only positive weights",
    "No weight is negative. A draw between 0 and 1 is centred on a half, not on zero.",
)
TOO_WIDE = Mistake(
    "drew weights that are too large",
    "Large weights push tanh to where it is flat and learning stalls. A layer with more inputs "
    "needs smaller weights, not larger ones.",
)
SAME_UNITS = Mistake(
    "gave every unit the same weights",
    "Units that start alike get the same gradient and stay alike. Each weight needs a draw of its "
    "own.",
)
FIXED_DEPTH = Mistake(
    "handled only a fixed number of layers",
    "You make the same number of matrices however long n_hiddens gets. Each of its entries is a "
    "layer.",
)
SAME_WEIGHTS = Mistake(
    "made the same weights in every call",
    "Two calls give identical weights. Draw them at random, and set any seed outside the function.",
)

SQUASHED_OUTPUT = Mistake(
    "applied tanh to the output layer",
    "Targets can be any number, but tanh stays between -1 and 1. The output layer is linear.",
)
OTHER_ACTIVATION = Mistake(
    "did not return tanh outputs for the hidden layers",
    "Your hidden outputs are weighted sums, or those sums through another function. Each hidden "
    "layer's output is the tanh of its sums.",
)
ONE_TANH = Mistake(
    "applied tanh to only one hidden layer",
    "Your other hidden layers return their weighted sums as they are. Every one of them has tanh.",
)
BIAS_LAST = Mistake(
    "took the last row for the biases",
    "Your answer treats the last row of each matrix as its biases. They are in row 0.",
)
NO_BIAS = Mistake(
    "ignored the biases",
    "Your answer is that of a network without biases. Row 0 of each matrix takes part too.",
)
WITH_INPUTS = Mistake(
    "returned the inputs as a layer",
    "The list has one array for each weight matrix. The inputs are not the output of a layer.",
)
ONLY_OUTPUT = Mistake(
    "returned only the last layer",
    "The prediction is right, but the caller needs a list with every layer's output.",
)

NO_SLOPE = Mistake(
    "left out the tanh derivative",
    "On its way back, the error passes through the tanh of every hidden layer, and is scaled by "
    "the slope there each time.",
)
TANH_TWICE = Mistake(
    "applied tanh twice in its derivative",
    "A hidden layer's output has already been through tanh, and the slope follows from it alone.",
)
WRONG_SLOPE = Mistake(
    "used the wrong formula for the tanh derivative",
    "The slope of tanh is 1 at zero and falls to 0 on both sides. Test your formula at outputs of "
    "-1, 0 and 1, and apply it once per layer.",
)
OUTPUT_SLOPE = Mistake(
    "applied the tanh derivative to the output layer",
    "The output layer is linear, so its error is not scaled by any slope.",
)
WRONG_ROW = Mistake(
    "dropped the wrong row on the way back",
    "No unit feeds the biases, so their row passes no error back. That is row 0, not the last.",
)
UNTRANSPOSED = Mistake(
    "passed the error back without transposing",
    "Forward, a matrix maps inputs to units. The error travels the other way. Square matrices "
    "hide this, because the shapes still fit.",
)
FLIPPED = Mistake(
    "flipped the sign of the gradient",
    "Your answer points downhill. A gradient points to where the error rises, and the training "
    "step subtracts it.",
)
SUMMED = Mistake(
    "summed over the rows instead of averaging",
    "Your gradient grows with the number of rows. The error is a mean, so its gradient is too.",
)
AVERAGED_AGAIN = Mistake(
    "averaged again at every layer",
    "Each earlier layer's gradient is too small by a further factor. The error is averaged once.",
)
REVERSED = Mistake(
    "returned the gradients in reverse order",
    "Backpropagation finds the last layer's gradient first, but the list has the order of Ws.",
)
NO_BIAS_GRADIENT = Mistake(
    "left the biases without a gradient",
    "Row 0 of each gradient is zero. A bias is a weight whose input is always 1.",
)
BIAS_SCALE = Mistake(
    "averaged the biases' gradient differently",
    "Only row 0 is wrong, by a factor that follows the number of rows. Biases are averaged over "
    "the rows once, like every other weight.",
)
CLIPPED = Mistake(
    "clipped the gradient",
    "Your answer is the gradient with its largest entries cut off. Return it as it is.",
)
CHANGED_WS = Mistake(
    "changed Ws inside backward",
    "Lists and arrays are passed by reference, so reordering or updating them changes the caller's "
    "network.",
)

ASCENT = Mistake(
    "stepped up the gradient",
    "Your weights move along the gradient, where the error rises. Descent goes the other way.",
)
RESCALED_STEP = Mistake(
    "divided the step by the number of rows again",
    "backward has already averaged over the rows. The step is just the rate times its result.",
)
RAW_DATA = Mistake(
    "trained on data that was not standardized",
    "The network works in standard units on both sides, so backward needs both X and T in them.",
)
FROZEN = Mistake(
    "left some layers untrained",
    "Some matrices come back exactly as they went in. Every layer takes a step in every epoch, "
    "and the result must reach the list that you return.",
)
ONE_AT_A_TIME = Mistake(
    "took a step for each row",
    "Despite its name, train_sgd takes one step per epoch, with the gradient of all the rows.",
)
LAYER_BY_LAYER = Mistake(
    "recomputed the gradient between layers",
    "All the gradients of a step belong to the same weights. Find them before changing any matrix.",
)
STANDARD_TRACE = Mistake(
    "recorded the error in standard units",
    "Your trace compares standardized values. Take the predictions back to the units of T first.",
)
SQUARED_TRACE = Mistake(
    "recorded the squared error",
    "Your trace holds mean squared errors. It should hold their roots.",
)
ONE_DEVIATION = Mistake(
    "rescaled the error after averaging it",
    "Each target column has its own units, so no single factor converts a standardized RMSE. "
    "Convert the predictions, and then measure.",
)
IN_PLACE = Mistake(
    "overwrote T while standardizing it",
    "standardize_T changes the array that it is given, so T is no longer in its own units when "
    "the error is measured. Return a new array.",
)
STOPS_EARLY = Mistake(
    "stopped training early",
    "When the error stands still or rises, your trace is short. Every epoch is run and recorded.",
)

STANDARD_Y = Mistake(
    "left the prediction in standard units",
    "The network predicts standardized targets. use takes them back to the units of T.",
)
RAW_X = Mistake(
    "gave the network inputs that were not standardized",
    "The network was trained on standardized inputs, so new ones must be standardized too.",
)
HIDDEN_UNSTANDARDIZED = Mistake(
    "unstandardized the hidden layers",
    "Hidden outputs are not targets and have no original units. Only Y is converted.",
)
