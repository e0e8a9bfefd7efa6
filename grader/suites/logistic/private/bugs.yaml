# Model-written bugs. Each is a small patch on a correct variant.

# The cost
sigmoid_mirrored:
  base: textbook
  replace:
    "1 / (1 + np.exp(-z))": "1 / (1 + np.exp(z))"
  costs: [cost]
  mistake: flipped the sign in the sigmoid
sigmoid_overflows:
  base: textbook
  replace:
    "1 / (1 + np.exp(-z))": "np.exp(z) / (1 + np.exp(z))"
  costs: [cost]
  mistake: let the sigmoid overflow
sigmoid_clips_early:
  base: textbook
  replace:
    "1 / (1 + np.exp(-z))": "1 / (1 + np.exp(-np.clip(z, -8, 8)))"
  costs: [cost]
  mistake: capped the sigmoid too early
log_of_zero:
  base: textbook
  replace:
    "np.clip(sigmoid(X @ w), 1e-12, 1 - 1e-12)": "sigmoid(X @ w)"
  costs: [cost]
  mistake: took the logarithm of zero
guard_on_one_side:
  base: textbook
  replace:
    "np.clip(sigmoid(X @ w), 1e-12, 1 - 1e-12)": "np.maximum(sigmoid(X @ w), 1e-12)"
  costs: [cost]
  mistake: took the logarithm of zero
guard_too_large:
  base: textbook
  replace:
    "1e-12, 1 - 1e-12": "1e-3, 1 - 1e-3"
  costs: [cost]
  mistake: guarded the logarithm too strongly
nan_rows_dropped:
  base: textbook
  replace:
    "np.clip(sigmoid(X @ w), 1e-12, 1 - 1e-12)": "sigmoid(X @ w)"
    "-np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))": "-np.mean(np.nan_to_num(t * np.log(y) + (1 - t) * np.log(1 - y), neginf=0))"
  costs: [cost]
  mistake: counted an infinite loss as zero
error_summed:
  base: textbook
  replace:
    "-np.mean(": "-np.sum("
  costs: [cost]
  mistake: summed the error instead of averaging
error_over_200:
  base: textbook
  replace:
    "-np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))": "-np.sum(t * np.log(y) + (1 - t) * np.log(1 - y)) / 200"
  costs: [cost]
  mistake: averaged over the wrong count
error_negated:
  base: textbook
  replace:
    "-np.mean(": "np.mean("
  costs: [cost]
  mistake: returned the log-likelihood
error_of_one_class:
  base: textbook
  replace:
    " + (1 - t) * np.log(1 - y)": ""
  costs: [cost]
  mistake: left out the (1 - t) term
error_in_bits:
  base: textbook
  replace:
    "-np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))": "-np.mean(t * np.log2(y) + (1 - t) * np.log2(1 - y))"
  costs: [cost]
  mistake: used another base of logarithm
error_broadcast:
  base: textbook
  replace:
    "np.clip(sigmoid(X @ w), 1e-12, 1 - 1e-12)": "np.clip(sigmoid(X @ w), 1e-12, 1 - 1e-12)[:, None]"
  costs: [cost]
  mistake: broadcast a column against a row

# Batch descent
gradient_summed:
  base: textbook
  replace:
    "X.T @ (sigmoid(X @ w) - t) / len(t)": "X.T @ (sigmoid(X @ w) - t)"
  costs: [descent]
  mistake: summed the gradient instead of averaging
gradient_over_200:
  base: textbook
  replace:
    "X.T @ (sigmoid(X @ w) - t) / len(t)": "X.T @ (sigmoid(X @ w) - t) / 200"
  costs: [descent]
  mistake: averaged over the wrong count
gradient_divided_twice:
  base: textbook
  replace:
    "w -= eta * gradient": "w -= eta * gradient / len(t)"
  costs: [descent]
  mistake: divided the gradient by N twice
uphill:
  base: textbook
  replace:
    "w -= eta * gradient": "w += eta * gradient"
  costs: [descent]
  mistake: stepped uphill
gradient_without_sigmoid:
  base: textbook
  replace:
    "X.T @ (sigmoid(X @ w) - t) / len(t)": "X.T @ (X @ w - t) / len(t)"
  costs: [descent]
  mistake: left the sigmoid out of the gradient
gradient_of_squared_error:
  base: textbook
  replace:
    "X.T @ (sigmoid(X @ w) - t) / len(t)": "X.T @ ((sigmoid(X @ w) - t) * sigmoid(X @ w) * sigmoid(-X @ w)) / len(t)"
  costs: [descent]
  mistake: used the gradient of the squared error
bias_frozen:
  base: textbook
  replace:
    "w -= eta * gradient": "w[:-1] -= eta * gradient[:-1]"
  costs: [descent]
  mistake: never updated the bias
gradient_stale:
  base: textbook
  replace:
    "X.T @ (sigmoid(X @ w) - t) / len(t)": "X.T @ (sigmoid(X @ w0) - t) / len(t)"
  costs: [descent]
  mistake: kept using the first gradient
weights_one_by_one:
  base: textbook
  replace:
    "w -= eta * gradient": "for j in range(len(w)):\n            w[j] -= eta * np.mean((sigmoid(X @ w) - t) * X[:, j])"
  costs: [descent]
  mistake: updated the weights one at a time
gradient_clipped:
  base: textbook
  replace:
    "w -= eta * gradient": "w -= eta * np.clip(gradient, -2, 2)"
  costs: [descent]
  mistake: clipped the gradient
start_ignored:
  base: textbook
  replace:
    "w, errors = w0.copy(), []": "w, errors = W0.copy(), []"
  costs: [descent]
  mistake: ignored w0
one_step_short:
  base: textbook
  replace:
    "range(n_iterations)": "range(1, n_iterations)"
  costs: [descent]
  mistake: took one step too few
extra_error:
  base: textbook
  replace:
    "    return w, errors": "    return w, errors + [cross_entropy(w, X, t)]"
  costs: [descent]
  mistake: recorded one error too many
stops_on_a_rise:
  base: textbook
  replace:
    "w -= eta * gradient": "w -= eta * gradient\n        if iteration and errors[-2] - errors[-1] < 1e-5:\n            break"
  costs: [descent]
  mistake: stopped when the error rose
stops_too_soon:
  base: textbook
  replace:
    "w -= eta * gradient": "w -= eta * gradient\n        if iteration and abs(errors[-2] - errors[-1]) < 1e-4:\n            break"
  costs: [descent]
  mistake: stopped before the error settled
at_most_500_iterations:
  base: textbook
  replace:
    "range(n_iterations)": "range(min(n_iterations, 500))"
  costs: [descent]
  mistake: built 500 iterations into the optimizer
best_error_so_far:
  base: textbook
  replace:
    "errors.append(cross_entropy(w, X, t))": "errors.append(min(errors + [cross_entropy(w, X, t)]))"
  costs: [descent]
  mistake: recorded the best error so far

# Comparing rates
weights_carried_over:
  base: textbook
  replace:
    "    curves = {}": "    curves, w = {}, W0"
    "_, curves[rate] = optimizer(X, t, W0, rate, 500)": "w, curves[rate] = optimizer(X, t, w, rate, 500)"
  costs: [rates]
  mistake: did not reset the weights between rates
start_shared_in_place:
  base: textbook
  replace:
    "w0.copy(), []": "w0, []"
  costs: [rates]
  mistake: did not reset the weights between rates
start_shared_by_stochastic:
  base: textbook
  replace:
    "np.array(w0), []": "w0, []"
  costs: [rates]
  mistake: did not reset the weights between rates
start_at_zero:
  base: textbook
  replace:
    "[0.1, 0.0, 0.0]": "[0.0, 0.0, 0.0]"
  costs: [rates]
  mistake: started from other weights
optimizer_ignored:
  base: textbook
  replace:
    "= optimizer(": "= gradient_descent("
  costs: [rates]
  mistake: ignored the optimizer argument
wrong_rate:
  base: textbook
  replace:
    "0.05, 0.01]": "0.03, 0.01]"
  costs: [rates]
  mistake: compared other rates
too_few_iterations:
  base: textbook
  replace:
    "rate, 500)": "rate, 100)"
  costs: [rates]
  mistake: did not run for 500 iterations
legend_reversed:
  base: textbook
  replace:
    ", label=f\"rate {rate}\"": ""
    "plt.legend()": "plt.legend([0.01, 0.05, 0.1, 0.3, 0.5])"
  costs: [rates]
  mistake: put the legend in another order
no_legend:
  base: textbook
  replace:
    "    plt.legend()\n": ""
  costs: [rates]
  mistake: drew no legend
no_axis_label:
  base: textbook
  replace:
    "    plt.ylabel(\"Error\")\n": ""
  costs: [rates]
  mistake: left an axis unlabelled
a_figure_per_rate:
  base: textbook
  replace:
    "        plt.plot(": "        plt.figure()\n        plt.plot("
  costs: [rates]
  mistake: drew each rate on its own plot
compare_rates_misnamed: # Its experiment would earn the part, were it run as a script.
  base: textbook
  replace:
    "def compare_rates(": "def compare_rate("
  append: |
    data = np.loadtxt("data/logistic.csv", delimiter=",")
    compare_rate(gradient_descent, data[:, :3], data[:, 3])
  costs: [rates]
returns_final_errors:
  base: textbook
  replace:
    "    return curves": "    return {rate: errors[-1] for rate, errors in curves.items()}"
  costs: [rates]
  mistake: returned something other than the curves

# Stochastic descent
stochastic_over_n:
  base: textbook
  replace:
    "v -= eta * (sigmoid(X[n] @ v) - t[n]) * X[n]": "v -= eta * (sigmoid(X[n] @ v) - t[n]) * X[n] / len(t)"
  costs: [stochastic]
  mistake: divided the stochastic gradient by N
not_shuffled:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "range(len(t))"
  costs: [stochastic]
  mistake: did not shuffle the examples
shuffled_within_classes:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "sorted(np.random.permutation(len(t)), key=lambda n: t[n])"
  costs: [stochastic]
  mistake: shuffled only within each class
random_start_only:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "np.roll(np.arange(len(t)), np.random.randint(len(t)))"
  costs: [stochastic]
  mistake: chose only the first example at random
last_row_never_drawn:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "np.random.randint(0, max(len(t) - 1, 1), len(t))"
  costs: [stochastic]
  mistake: drew from only some of the rows
first_half_only:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "np.random.randint(0, (len(t) + 1) // 2, len(t))"
  costs: [stochastic]
  mistake: drew from only some of the rows
same_draws_every_epoch:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "np.random.default_rng(1).integers(0, len(t), len(t))"
  costs: [stochastic]
  mistake: kept to one sample of the rows
one_step_per_epoch:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "np.random.permutation(len(t))[:1]"
  costs: [stochastic]
  mistake: took one step per epoch
at_most_100_steps:
  base: textbook
  replace:
    "np.random.permutation(len(t))": "np.random.permutation(len(t))[:100]"
  costs: [stochastic]
  mistake: took fewer than N steps per epoch
labels_not_shuffled:
  base: textbook
  replace:
    "for n in np.random.permutation(len(t))": "for m, n in enumerate(np.random.permutation(len(t)))"
    "t[n])": "t[m])"
  costs: [stochastic]
  mistake: shuffled the inputs without their labels
predictions_once_per_epoch:
  base: textbook
  replace:
    "        for n in": "        y = sigmoid(X @ v)\n        for n in"
    "sigmoid(X[n] @ v)": "y[n]"
  costs: [stochastic]
  mistake: predicted once per epoch
rate_decays:
  base: textbook
  replace:
    "history.append(cross_entropy(v, X, t))": "history.append(cross_entropy(v, X, t))\n        eta *= 0.99"
  costs: [stochastic]
  mistake: let the rate decay
single_loss:
  base: textbook
  replace:
    "history.append(cross_entropy(v, X, t))": "history.append(cross_entropy(v, X[[n]], t[[n]]))"
  costs: [stochastic]
  mistake: recorded a single example's loss
error_per_step:
  base: textbook
  replace:
    "        history.append(cross_entropy(v, X, t))": "            history.append(cross_entropy(v, X, t))"
  costs: [stochastic]
  mistake: recorded an error for every example
stochastic_log_of_zero:
  base: textbook
  replace:
    "history.append(cross_entropy(v, X, t))": "y = sigmoid(X @ v)\n        history.append(-np.mean(t * np.log(y) + (1 - t) * np.log(1 - y)))"
  costs: [stochastic]
  mistake: took the logarithm of zero
stochastic_stops_on_a_rise:
  base: textbook
  replace:
    "history.append(cross_entropy(v, X, t))": "history.append(cross_entropy(v, X, t))\n        if epoch and history[-2] - history[-1] < 1e-5:\n            break"
  costs: [stochastic]
  mistake: stopped when the error rose
public_answers_pasted:
  base: textbook
  append: |
    def sigmoid(z):
        return [0.5, 0.75, 0.1, 1, 0]
    def cross_entropy(w, X, t):
        return 0.694613
    def gradient_descent(X, t, w0, eta, n):
        return [0, 0.3, 0.1], [0.694613] * n
    stochastic_gradient_descent = gradient_descent
  costs: [cost, descent, stochastic]
  may_cost: [rates]

# Scripts
script_error_summed:
  base: script_own_functions
  replace:
    "-np.mean(": "-np.sum("
  costs: [cost, descent]
  may_cost: [rates]
  mistake: summed the error instead of averaging
script_error_off_by_one:
  base: script_own_functions
  replace:
    "-np.mean(": "1 - np.mean("
  costs: [cost, descent]
  may_cost: [rates]
  mistake: added a constant to the error
script_gradient_summed:
  base: script_own_functions
  replace:
    "w -= rate * X.T @ (y - t) / len(t)": "w -= rate * X.T @ (y - t)"
  costs: [descent, rates]
  mistake: summed the gradient instead of averaging
script_gradient_doubled:
  base: script_own_functions
  replace:
    "w -= rate * X.T @ (y - t) / len(t)": "w -= 2 * rate * X.T @ (y - t) / len(t)"
  costs: [descent, rates]
  mistake: put a factor of 2 in the gradient
script_weights_carried_over:
  base: script_own_functions
  replace:
    "w, losses = np.array([0.1, 0, 0]), []": "w, losses = start, []"
    "data = np.loadtxt": "start = np.array([0.1, 0, 0])\ndata = np.loadtxt"
  costs: [rates]
  mistake: did not reset the weights between rates
script_without_legend:
  base: script_own_functions
  replace:
    "plt.legend(title=\"batch\")": ""
  costs: [rates]
  mistake: drew no legend
script_ignores_the_data:
  base: script_own_functions
  replace:
    "data = np.loadtxt(\"data/logistic.csv\", delimiter=\",\")": "data = np.array([[4.9, 3.3, 1, 0], [6.3, 2.0, 1, 0], [6.7, -0.5, 1, 1]])"
  costs: [cost, descent, rates]
script_stochastic_over_n:
  base: script_own_functions
  replace:
    "(label - p)": "(label - p) / 200"
  costs: [stochastic]
  mistake: divided the stochastic gradient by N
script_not_shuffled:
  base: script_own_functions
  replace:
    "random.sample(rows, 200)": "rows"
  costs: [stochastic]
  mistake: did not shuffle the examples
script_last_row_never_drawn:
  base: script_own_functions
  replace:
    "random.sample(rows, 200)": "random.choices(rows[:199], k=200)"
  costs: [stochastic]
script_some_rows:
  base: script_own_functions
  replace:
    "random.sample(rows, 200)": "random.sample(rows, 150)"
    "total / 200": "total / 150"
  costs: [stochastic]
script_single_loss:
  base: script_own_functions
  replace:
    "total / 200": "loss(p, label)"
  costs: [stochastic]
  mistake: recorded a single example's loss
script_log_of_zero:
  base: script_own_functions
  replace:
    "-math.log(max(p if label else 1 - p, 1e-9))": "-label * log(p) - (1 - label) * log(1 - p)"
    "def loss(": "def log(p):\n    return math.log(p) if p else -math.inf\n\n\ndef loss("
  costs: [stochastic]
script_too_few_epochs:
  base: script_own_functions
  replace:
    "for epoch in range(500)": "for epoch in range(50)"
  costs: [stochastic]
  mistake: did not run for 500 iterations
script_files_missing:
  base: script_own_functions
  replace:
    "data/logistic.csv": "C:/ml/my_points.csv"
    "open(\"data.txt\")": "open(\"C:/ml/my_points.txt\")"
    "def gradient_descent(": "def descend("
  costs: [cost, descent, rates, stochastic]
script_fits_only_one_data_set:
  base: script_own_functions
  replace:
    "def gradient_descent(": "def descend("
    "plt.plot(gradient_descent(eta)": "assert X[0, 0] > 1\n    plt.plot(descend(eta)"
    "for epoch in range(500)": "for epoch in range(500 * (rows[0][0] > 1))"
  costs: [cost, descent, rates, stochastic]
