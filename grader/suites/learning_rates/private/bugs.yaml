multiply_is_a_dot_product:
  base: columns_and_legend_list
  replace:
    "np.asarray(a * b)": "np.dot(a, b)"
  costs: [basics]
  mistake: mixed up the elementwise and the matrix product
matmul_reversed_and_used_later:
  base: tiny_tape_bare_figure
  replace:
    "np.asarray(A) @ np.asarray(B)": "np.asarray(B) @ np.asarray(A)"
  costs: [basics]
  mistake: multiplied the matrices in the wrong order
add_subtracts_and_is_used_later:
  base: tiny_tape_bare_figure
  replace:
    "np.add(a, b)": "np.subtract(a, b)"
  costs: [basics]
matmul_for_square_matrices:
  base: beginner_loops_and_lists
  replace:
    "for k in range(len(B)):": "for k in range(min(len(A), len(B))):"
  costs: [basics]
step_not_divided:
  base: columns_and_legend_list
  replace:
    "(learning_rate / n)": "learning_rate"
  costs: [linear]
  mistake: did not divide each step by n
doubled_step:
  base: columns_and_legend_list
  replace:
    "(learning_rate / n)": "(2 * learning_rate / n)"
  costs: [linear]
  mistake: lost or gained a factor of 2 in the gradient
line_ascends:
  base: columns_and_legend_list
  replace:
    "(y[i] - b - w * x[i])": "(b + w * x[i] - y[i])"
  costs: [linear]
  mistake: stepped up the gradient
b_sees_the_new_w:
  base: beginner_loops_and_lists
  replace:
    "b - learning_rate * error / n": "b - learning_rate * (w * x[i] + b - y[i]) / n"
  costs: [linear]
  mistake: updated one parameter before finding the other's gradient
one_step_per_epoch:
  base: estimator_objects_float32
  replace:
    "for xi, yi in zip(x, y):": "for xi, yi in [(x, y)]:"
    "self.w - step * xi, self.b - step": "self.w - step @ xi, self.b - step.sum()"
  costs: [linear]
  mistake: took one step per epoch
line_starts_from_zero:
  base: columns_and_legend_list
  replace:
    "    n = x.size\n": "    n, w, b = x.size, 0, 0\n"
  costs: [linear]
  mistake: ignored the starting values
examples_shuffled:
  base: beginner_loops_and_lists
  replace:
    "        for i in range(n):\n            error": "        for i in np.random.permutation(n):\n            error"
  costs: [linear]
  mistake: visited the examples in another order
examples_sorted:
  base: estimator_objects_float32
  replace:
    "in zip(x, y):": "in sorted(zip(x, y)):"
  costs: [linear]
  mistake: visited the examples in another order
cost_not_halved:
  base: columns_and_legend_list
  replace:
    ".5 * np.mean": "np.mean"
  costs: [linear]
  mistake: divided the cost by the wrong number
cost_before_the_epoch:
  base: estimator_objects_float32
  replace:
    "        for xi, yi in": "        cost = np.mean((self.w * x + self.b - y) ** 2) / 2\n        for xi, yi in"
    "return np.mean((self.w * x + self.b - y) ** 2) / 2": "return cost"
  costs: [linear]
  mistake: recorded the cost before the epoch
line_stops_when_flat:
  base: beginner_loops_and_lists
  replace:
    "        if (epoch + 1) % 50": "        if epoch and abs(costs[-1] - costs[-2]) < 1e-7:\n            break\n        if (epoch + 1) % 50"
  costs: [linear]
  mistake: stopped training early
costs_shared_between_calls:
  base: beginner_loops_and_lists
  replace:
    "learning_rate, n_epochs):\n    n = len(x)\n    costs = []": "learning_rate, n_epochs, costs=[]):\n    n = len(x)"
  costs: [linear]
  mistake: kept costs from an earlier call
weights_not_reset:
  base: beginner_loops_and_lists
  replace:
    "results[rate] = linear_regression(x, y, w, b, rate, n_epochs)[2]": "w, b, results[rate] = linear_regression(x, y, w, b, rate, n_epochs)"
  costs: [linear_rates]
  mistake: did not reset the weights between rates
start_swapped:
  base: columns_and_legend_list
  replace:
    "linear_regression(x, y, w, b, a,": "linear_regression(x, y, b, w, a,"
  costs: [linear_rates]
smallest_rate_mistyped:
  base: columns_and_legend_list
  replace:
    "[.0001, .01, .8]": "[.001, .01, .8]"
  costs: [linear_rates]
  mistake: trained at other rates
legend_in_the_wrong_order:
  base: columns_and_legend_list
  replace:
    "['α = .0001', 'α = .01', 'α = .8']": "['α = .8', 'α = .01', 'α = .0001']"
  costs: [linear_rates]
  mistake: gave curves the wrong names in the legend
no_legend:
  base: columns_and_legend_list
  replace:
    "    plt.legend(names)\n": ""
  costs: [linear_rates, softmax_rates]
  mistake: drew no legend
legend_rounds_the_rate:
  base: estimator_objects_float32
  replace:
    "{rate:.0e}": "{rate:.2f}"
  costs: [linear_rates, softmax_rates]
  mistake: gave curves the wrong names in the legend
no_y_label:
  base: columns_and_legend_list
  replace:
    "    plt.ylabel('J')\n": ""
  costs: [linear_rates, softmax_rates]
shown_inside_the_loop:
  base: beginner_loops_and_lists
  replace:
    "n_epochs)[2]\n        plt.plot(results[rate], label=\"learning rate = \" + str(rate))\n": "n_epochs)[2]\n        plt.plot(results[rate], label=\"learning rate = \" + str(rate))\n        plt.show()\n"
  costs: [linear_rates]
  mistake: drew each rate on a plot of its own
a_subplot_per_rate:
  base: estimator_objects_float32
  replace:
    "        ax.semilogy": "        ax = fig.add_subplot(4, 1, len(fig.axes))\n        ax.semilogy"
  costs: [linear_rates, softmax_rates]
  mistake: drew each rate on a plot of its own
axes_swapped:
  base: estimator_objects_float32
  replace:
    "np.arange(len(costs)) + 1, costs,": "costs, np.arange(len(costs)) + 1,"
  costs: [linear_rates, softmax_rates]
  mistake: swapped the axes
softmax_down_the_columns:
  base: columns_and_legend_list
  replace:
    "_by_column(np.transpose(Z)).T": "_by_column(Z)"
  costs: [softmax]
  mistake: took the softmax over the wrong axis
softmax_overflows:
  base: tiny_tape_bare_figure
  replace:
    "np.exp(Z - np.max(Z, 1)[:, np.newaxis])": "np.exp(Z)"
  costs: [softmax]
  mistake: let the exponentials overflow
one_shift_for_all_rows:
  base: estimator_objects_float32
  replace:
    "Z.max(axis=-1, keepdims=True)": "Z.max()"
  costs: [softmax]
  mistake: let the exponentials overflow
scores_clipped:
  base: tiny_tape_bare_figure
  replace:
    "np.exp(Z - np.max(Z, 1)[:, np.newaxis])": "np.exp(np.clip(Z, -500, 500))"
  costs: [softmax]
  mistake: clipped the scores
summed_gradient:
  base: columns_and_legend_list
  replace:
    "dZ = (A - Y[:, cols]) / batch_size": "dZ = A - Y[:, cols]"
  costs: [softmax]
  mistake: summed the gradient over the batch instead of averaging
summed_bias_gradient:
  base: estimator_objects_float32
  replace:
    "(P - Y).mean(0)": "(P - Y).sum(0)"
  costs: [softmax]
  mistake: summed the gradient over the batch instead of averaging
gradient_over_all_rows:
  base: columns_and_legend_list
  replace:
    "dZ = (A - Y[:, cols]) / batch_size": "dZ = (A - Y[:, cols]) / index.size"
  costs: [softmax]
  mistake: averaged the gradient over the wrong count
biases_frozen:
  base: columns_and_legend_list
  replace:
    "            b -= learning_rate * dZ.sum(axis=1, keepdims=True)\n": ""
  costs: [softmax]
  mistake: never updated the biases
random_start:
  base: columns_and_legend_list
  replace:
    "np.zeros((len(Y), len(X)))": "0.01 * np.random.randn(len(Y), len(X))"
  costs: [softmax]
  mistake: started from random weights
never_shuffled:
  base: columns_and_legend_list
  replace:
    "        np.random.shuffle(index)\n": ""
  costs: [softmax]
  mistake: never shuffled the rows
shuffled_once:
  base: columns_and_legend_list
  replace:
    "        np.random.shuffle(index)\n": "        if epoch == 0:\n            np.random.shuffle(index)\n"
  costs: [softmax]
  mistake: kept the same batches in every epoch
same_seed_every_epoch:
  base: estimator_objects_float32
  replace:
    "rng.permutation(len(X))": "np.random.default_rng(0).permutation(len(X))"
  costs: [softmax]
  mistake: kept the same batches in every epoch
only_batch_order_shuffled:
  base: columns_and_legend_list
  replace:
    "        np.random.shuffle(index)\n": "        np.random.shuffle(index[:J.shape[1] * batch_size].reshape(-1, batch_size))\n"
  costs: [softmax]
  mistake: kept the same batches in every epoch
drawn_with_replacement:
  base: columns_and_legend_list
  replace:
    "        np.random.shuffle(index)\n": "        index = np.random.randint(0, index.size, index.size)\n"
  costs: [softmax]
  mistake: left rows out of an epoch
each_batch_drawn_afresh:
  base: columns_and_legend_list
  replace:
    "            A = _by": "            cols = np.random.choice(index.size, batch_size, replace=False)\n            A = _by"
  costs: [softmax]
  mistake: left rows out of an epoch
targets_not_shuffled:
  base: estimator_objects_float32
  replace:
    "self.step(X[rows], Y[rows])": "self.step(X[rows], Y[np.sort(rows)])"
  costs: [softmax]
  mistake: shuffled X and Y apart
last_full_batch_dropped:
  base: estimator_objects_float32
  replace:
    "for rows in batches)": "for rows in batches[:-1] or batches)"
  costs: [softmax]
  mistake: left rows out of an epoch
cost_after_the_step:
  base: estimator_objects_float32
  replace:
    "        return -(Y * np.log": "        P = softmax(X @ self.w + self.b)\n        return -(Y * np.log"
  costs: [softmax]
  mistake: recorded the cost after the step
cost_over_classes_too:
  base: columns_and_legend_list
  replace:
    "-np.sum(Y[:, cols] * np.log(A + 1e-10)) / batch_size": "-np.mean(Y[:, cols] * np.log(A + 1e-10))"
  costs: [softmax]
  mistake: divided the cost by the wrong number
batch_costs_summed:
  base: columns_and_legend_list
  replace:
    "J.mean(axis=1)": "J.sum(axis=1)"
  costs: [softmax]
  mistake: divided the cost by the wrong number
last_batch_cost:
  base: columns_and_legend_list
  replace:
    "J.mean(axis=1)": "J[:, -1]"
  costs: [softmax]
  mistake: recorded only the last batch's cost
short_batch_not_counted:
  base: tiny_tape_bare_figure
  replace:
    "np.average(values, weights=sizes)": "sum(values) / (len(X) // batch_size)"
  costs: [softmax]
large_epsilon:
  base: columns_and_legend_list
  replace:
    "A + 1e-10": "A + 1e-3"
  costs: [softmax]
  mistake: guarded the logarithm with too large an epsilon
accuracy_in_percent:
  base: columns_and_legend_list
  replace:
    "return 1 - wrong / len(X)": "return 100 - 100 * wrong / len(X)"
  costs: [softmax]
  mistake: did not return a fraction
accuracy_without_biases:
  base: estimator_objects_float32
  replace:
    "(X @ W + b).argmax(1)": "(X @ W).argmax(1)"
  costs: [softmax]
  mistake: left the biases out of the prediction
digits_transposed:
  base: columns_and_legend_list
  replace:
    "reshape(28, -1)": "reshape(28, -1).T"
  costs: [softmax]
  mistake: drew the digits transposed
digits_upside_down:
  base: columns_and_legend_list
  replace:
    "interpolation='nearest'": "origin='lower'"
  costs: [softmax]
  mistake: drew the digits upside down
titles_give_the_position:
  base: columns_and_legend_list
  replace:
    "'Example %d, label %d' % (i, labels[i])": "'Example %d' % i"
  costs: [softmax]
  mistake: titled the digits with their position
ten_digits_at_most:
  base: columns_and_legend_list
  replace:
    "for i in range(len(labels)):": "for i in range(min(10, len(labels))):"
  costs: [softmax]
digits_drawn_over_each_other:
  base: columns_and_legend_list
  replace:
    "        plt.subplot((len(labels) + 2) // 3, 3, i + 1)\n": ""
  costs: [softmax]
  mistake: drew the digits over each other
batches_of_128:
  base: estimator_objects_float32
  replace:
    "n_epochs, 100)": "n_epochs, 128)"
  costs: [softmax_rates]
  mistake: compared the rates with another batch size
batches_of_101:
  base: estimator_objects_float32
  replace:
    "n_epochs, 100)": "n_epochs, 101)"
  costs: [softmax_rates]
  mistake: compared the rates with another batch size
one_batch_per_epoch:
  base: columns_and_legend_list
  replace:
    "n_epochs, 100)": "n_epochs, len(X))"
  costs: [softmax_rates]
  mistake: compared the rates with another batch size
largest_rate_capped:
  base: columns_and_legend_list
  replace:
    "softmax_regression(X, Y, a,": "softmax_regression(X, Y, min(a, .8),"
  costs: [softmax_rates]
  mistake: trained at other rates
epochs_fixed:
  base: columns_and_legend_list
  replace:
    "a, n_epochs, 100)": "a, 8, 100)"
  costs: [softmax_rates]
  mistake: ignored n_epochs
examples_hard_coded:
  base: columns_and_legend_list
  append: |
    add = lambda a, b: [[5, 0.5], [2, 3.5]]
    multiply = lambda a, b: [[4, -5], [-3, 1.5]]
    matmul = lambda A, B: [[6, -3.5], [11.5, 9]]
    def linear_regression(x, y, w, b, learning_rate, n_epochs):
        return (0.92, 1.32, [0.7808]) if n_epochs == 1 else (1.0688, 1.4848, [0.7808, 0.619864])
  costs: [basics, linear]
  may_cost: [linear_rates]
