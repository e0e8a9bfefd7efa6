ones_last:
  base: course_style_in_place
  replace:
    "np.insert(X, 0, 1, axis=1)": "np.insert(X, X.shape[1], 1, axis=1)"
  costs: [helpers]
  mistake: put the column of ones last
rmse_without_root:
  base: course_style_in_place
  replace:
    "np.sqrt(np.mean((T - Y) ** 2))": "np.mean((T - Y) ** 2)"
  costs: [helpers]
  mistake: left out the square root
rmse_over_rows:
  base: course_style_in_place
  replace:
    "np.sqrt(np.mean((T - Y) ** 2))": "np.sqrt(np.sum((T - Y) ** 2) / len(T))"
  costs: [helpers]
  mistake: did not average over all entries
variance:
  base: course_style_in_place
  replace:
    "X.std(axis=0)": "X.var(axis=0)"
    "T.std(axis=0)": "T.var(axis=0)"
  costs: [helpers]
  mistake: used the variance for the standard deviation
variance_in_a_class:
  base: network_class_einsum
  replace:
    "np.sqrt(((a - mean) ** 2).sum(0) / len(a))": "((a - mean) ** 2).sum(0) / len(a)"
  costs: [helpers]
  mistake: used the variance for the standard deviation
pooled_target_statistics:
  base: course_style_in_place
  replace:
    "T.mean(axis=0)": "T.mean()"
    "T.std(axis=0)": "T.std()"
  costs: [helpers]
  mistake: took statistics of the whole array
two_kinds_of_deviation:
  base: course_style_in_place
  replace:
    "T.std(axis=0)": "T.std(axis=0, ddof=1)"
  costs: [helpers]
  mistake: mixed two kinds of standard deviation
standardize_afresh:
  base: course_style_in_place
  replace:
    "(X - stand_parms['Xmeans']) / stand_parms['Xstds']": "(X - X.mean(0)) / X.std(0)"
  costs: [helpers]
  mistake: recomputed the statistics from the new rows
unstandardize_order:
  base: course_style_in_place
  replace:
    "Tst * stand_parms['Tstds'] + stand_parms['Tmeans']": "(Tst + stand_parms['Tmeans']) * stand_parms['Tstds']"
  costs: [helpers]
  mistake: undid standardization in the wrong order
unstandardize_x_as_t:
  base: course_style_in_place
  replace:
    "Xst * stand_parms['Xstds'] + stand_parms['Xmeans']": "Xst * stand_parms['Tstds'] + stand_parms['Tmeans']"
  costs: [helpers]
  mistake: mixed up the statistics of X and T
weights_without_biases:
  base: course_style_in_place
  replace:
    "size=(1 + n_inputs, n_units)": "size=(n_inputs, n_units)"
  costs: [weights]
  mistake: left out the bias row
positive_weights:
  base: course_style_in_place
  replace:
    "uniform(-1, 1,": "uniform(0, 1,"
  costs: [weights]
  mistake: drew only positive weights
seeded_weights:
  base: course_style_in_place
  replace:
    "    Ws = []\n": "    Ws = []\n    np.random.seed(0)\n"
  costs: [weights]
  mistake: made the same weights in every call
wide_weights:
  base: course_style_in_place
  replace:
    ") / np.sqrt(n_inputs + 1)": ") * np.sqrt(n_inputs + 1)"
  costs: [weights]
  mistake: drew weights that are too large
weights_for_two_hidden_layers:
  base: course_style_in_place
  replace:
    "in n_hiddens + [n_outputs]": "in n_hiddens[:2] + [n_outputs]"
  costs: [weights]
  mistake: handled only a fixed number of layers
inputs_found_by_width:
  base: course_style_in_place
  replace:
    "size=(1 + n_inputs, n_units))": "size=(1 + ([len(Ws[0]) - 1 if Ws else n_inputs] + n_hiddens)[(n_hiddens + [n_outputs]).index(n_units)], n_units))"
  costs: [weights]
one_draw_for_all_units:
  base: course_style_in_place
  replace:
    "size=(1 + n_inputs, n_units))": "size=(1 + n_inputs, 1)) * np.ones(n_units)"
  costs: [weights]
  mistake: gave every unit the same weights
tanh_on_output:
  base: course_style_in_place
  replace:
    "[add_ones(Zs[-1]) @ Ws[-1]]": "[np.tanh(add_ones(Zs[-1]) @ Ws[-1])]"
  costs: [forward]
  mistake: applied tanh to the output layer
tanh_on_first_layer_only:
  base: course_style_in_place
  replace:
    "np.tanh(add_ones(Zs[-1]) @ W)": "(np.tanh if W is Ws[0] else np.asarray)(add_ones(Zs[-1]) @ W)"
  costs: [forward]
  may_cost: [backward]
  mistake: applied tanh to only one hidden layer
biases_averaged_twice:
  base: course_style_in_place
  replace:
    "-add_ones(Z).T @ delta": "-np.vstack([delta.mean(axis=0), Z.T @ delta])"
  costs: [backward]
  mistake: averaged the biases' gradient differently
sigmoid_units:
  base: course_style_in_place
  replace:
    "np.tanh(add_ones(Zs[-1]) @ W)": "1 / (1 + np.exp(-add_ones(Zs[-1]) @ W))"
  costs: [forward]
  mistake: did not return tanh outputs for the hidden layers
sigmoid_throughout_a_class:
  base: network_class_einsum
  replace:
    "np.tanh(a)": "1 / (1 + np.exp(-a))"
    "1 - a * a": "a - a * a"
  costs: [forward]
  mistake: did not return tanh outputs for the hidden layers
forward_without_biases:
  base: closures_flat_vector
  replace:
    "    a = x @ head[1:] + head[0]\n    return": "    a = x @ head[1:]\n    return"
  costs: [forward]
  mistake: ignored the biases
forward_biases_last:
  base: closures_flat_vector
  replace:
    "    a = x @ head[1:] + head[0]\n    return": "    a = x @ head[:-1] + head[-1]\n    return"
  costs: [forward]
  mistake: took the last row for the biases
inputs_as_a_layer:
  base: course_style_in_place
  replace:
    "return Zs[1:] + [": "return Zs + ["
    "[Xst] + forward(Xst, Ws)": "forward(Xst, Ws)"
  costs: [forward]
  mistake: returned the inputs as a layer
output_layer_found_by_shape:
  base: closures_flat_vector
  replace:
    "if tail else [a]": "if tail and head.shape != tail[-1].shape else [a, *(forward(a, tail) if tail else [])]"
  costs: [forward]
no_tanh_derivative:
  base: course_style_in_place
  replace:
    "delta @ W[1:, :].T * (1 - Z ** 2)": "delta @ W[1:, :].T"
  costs: [backward]
  mistake: left out the tanh derivative
derivative_in_last_hidden_layer_only:
  base: course_style_in_place
  replace:
    "delta @ W[1:, :].T * (1 - Z ** 2)": "delta @ W[1:, :].T * (1 - Z ** 2 if W is Ws[-1] else 1)"
  costs: [backward]
  mistake: left out the tanh derivative
no_derivative_in_a_class:
  base: network_class_einsum
  replace:
    "1 - a * a": "np.ones_like(a)"
  costs: [backward]
  mistake: left out the tanh derivative
tanh_twice:
  base: course_style_in_place
  replace:
    "(1 - Z ** 2)": "(1 - np.tanh(Z) ** 2)"
  costs: [backward]
  mistake: applied tanh twice in its derivative
sigmoid_derivative:
  base: layer_objects_float32
  replace:
    "(1 - self.y**2)": "self.y * (1 - self.y)"
  costs: [backward]
  mistake: used the wrong formula for the tanh derivative
derivative_at_output:
  base: layer_objects_float32
  replace:
    "dy * (1 - self.y**2) if self.hidden else dy": "dy * (1 - self.y**2)"
  costs: [backward]
  mistake: applied the tanh derivative to the output layer
last_row_dropped:
  base: course_style_in_place
  replace:
    "W[1:, :].T": "W[:-1, :].T"
  costs: [backward]
  mistake: dropped the wrong row on the way back
untransposed_if_square:
  base: course_style_in_place
  replace:
    "W[1:, :].T": "(W[1:] if len(W) - 1 == W.shape[1] else W[1:].T)"
  costs: [backward]
  mistake: passed the error back without transposing
flipped_gradient:
  base: course_style_in_place
  replace:
    "-add_ones(Z).T": "add_ones(Z).T"
  costs: [backward]
  mistake: flipped the sign of the gradient
summed_gradient:
  base: course_style_in_place
  replace:
    ") / Tst.size": ")"
  costs: [backward]
  mistake: summed over the rows instead of averaging
averaged_over_outputs_only:
  base: course_style_in_place
  replace:
    "/ Tst.size": "/ Tst.shape[1]"
  costs: [backward]
  mistake: summed over the rows instead of averaging
averaged_at_every_layer:
  base: course_style_in_place
  replace:
    "delta @ W[1:, :].T * (1 - Z ** 2)": "delta @ W[1:, :].T * (1 - Z ** 2) / len(Z)"
  costs: [backward]
  mistake: averaged again at every layer
one_row_too_few:
  base: course_style_in_place
  replace:
    "/ Tst.size": "/ max(1, Tst.size - 1)"
  costs: [backward]
reversed_gradients:
  base: course_style_in_place
  replace:
    "gradients.insert(0, ": "gradients.append("
  costs: [backward]
  may_cost: [train]
  mistake: returned the gradients in reverse order
no_bias_gradient:
  base: closures_flat_vector
  replace:
    "da.sum(0)": "0 * da.sum(0)"
  costs: [backward]
  mistake: left the biases without a gradient
ws_reversed_in_place:
  base: course_style_in_place
  replace:
    "    for W in Ws[::-1]:": "    Ws.reverse()\n    for W in Ws:"
  costs: [backward]
  may_cost: [train]
  mistake: changed Ws inside backward
clipped_gradient:
  base: course_style_in_place
  replace:
    "    return gradients": "    return [g.clip(-5, 5) for g in gradients]"
  costs: [backward]
  mistake: clipped the gradient
outputs_kept_from_the_last_forward:
  base: course_style_in_place
  replace:
    "    Zs = [Xst]\n": "    global Zs\n    Zs = [Xst]\n"
    "Zs = [Xst] + forward(Xst, Ws)": "Zs = globals()['Zs'] + [add_ones(globals()['Zs'][-1]) @ Ws[-1]]"
  costs: [backward]
  may_cost: [train]
ascent:
  base: course_style_in_place
  replace:
    "W -= learning_rate * gradient": "W += learning_rate * gradient"
  costs: [train]
  mistake: stepped up the gradient
step_divided_by_rows:
  base: course_style_in_place
  replace:
    "W -= learning_rate * gradient": "W -= learning_rate * gradient / len(X)"
  costs: [train]
  mistake: divided the step by the number of rows again
raw_targets:
  base: course_style_in_place
  replace:
    "backward(Xst, Tst, Ws)):": "backward(Xst, T, Ws)):"
  costs: [train]
  mistake: trained on data that was not standardized
update_is_lost:
  base: course_style_in_place
  replace:
    "W -= learning_rate * gradient": "W = W - learning_rate * gradient"
  costs: [train]
  mistake: left some layers untrained
two_matrices_trained:
  base: course_style_in_place
  replace:
    "in zip(Ws, backward": "in zip(Ws[:2], backward"
  costs: [train]
  mistake: left some layers untrained
step_per_row:
  base: course_style_in_place
  replace:
    "        for W, gradient in zip(Ws, backward(Xst, Tst, Ws)):\n": "        for W, gradient in (p for x, t in zip(Xst, Tst) for p in zip(Ws, backward(x[None], t[None], Ws))):\n"
  costs: [train]
  mistake: took a step for each row
batches_of_256:
  base: course_style_in_place
  replace:
    "        for W, gradient in zip(Ws, backward(Xst, Tst, Ws)):\n": "        for W, gradient in (p for i in range(0, len(X), 256) for p in zip(Ws, backward(Xst[i:i + 256], Tst[i:i + 256], Ws))):\n"
  costs: [train]
gradient_per_layer:
  base: course_style_in_place
  replace:
    "        for W, gradient in zip(Ws, backward(Xst, Tst, Ws)):\n": "        for i, W in enumerate(Ws):\n            gradient = backward(Xst, Tst, Ws)[i]\n"
  costs: [train]
  mistake: recomputed the gradient between layers
trace_in_standard_units:
  base: course_style_in_place
  replace:
    "rmse(use(X, Ws, stand_parms)[-1], T)": "rmse(forward(Xst, Ws)[-1], Tst)"
  costs: [train]
  mistake: recorded the error in standard units
trace_scaled_by_mean_deviation:
  base: course_style_in_place
  replace:
    "rmse(use(X, Ws, stand_parms)[-1], T)": "rmse(forward(Xst, Ws)[-1], Tst) * stand_parms['Tstds'].mean()"
  costs: [train]
  mistake: rescaled the error after averaging it
squared_trace:
  base: course_style_in_place
  replace:
    "rmse(use(X, Ws, stand_parms)[-1], T)": "rmse(use(X, Ws, stand_parms)[-1], T) ** 2"
  costs: [train]
  mistake: recorded the squared error
stops_when_flat:
  base: course_style_in_place
  replace:
    "        if (epoch + 1) %": "        if epoch and abs(error_trace[-1] - error_trace[-2]) < 1e-6:\n            break\n        if (epoch + 1) %"
  costs: [train]
  mistake: stopped training early
rate_halved_every_100:
  base: course_style_in_place
  replace:
    "        if (epoch + 1) %": "        learning_rate /= 2 if epoch % 100 == 99 else 1\n        if (epoch + 1) %"
  costs: [train]
rate_halved_when_error_rises:
  base: course_style_in_place
  replace:
    "        if (epoch + 1) %": "        learning_rate /= 2 if epoch and error_trace[-1] > error_trace[-2] else 1\n        if (epoch + 1) %"
  costs: [train]
weight_decay:
  base: course_style_in_place
  replace:
    "W -= learning_rate * gradient": "W -= learning_rate * (gradient + 0.001 * W)"
  costs: [train]
standardizes_targets_in_place:
  base: course_style_in_place
  replace:
    "    return (T - stand_parms['Tmeans']) / stand_parms['Tstds']": "    T -= stand_parms['Tmeans']\n    T /= stand_parms['Tstds']\n    return T"
  costs: [train]
  mistake: overwrote T while standardizing it
prediction_left_standardized:
  base: course_style_in_place
  replace:
    "    outputs[-1] = unstandardize_T(outputs[-1], stand_parms)\n": ""
  costs: [use]
  mistake: left the prediction in standard units
raw_inputs:
  base: course_style_in_place
  replace:
    "forward(standardize_X(X, stand_parms), Ws)": "forward(X, Ws)"
  costs: [use]
  mistake: gave the network inputs that were not standardized
use_standardizes_afresh:
  base: course_style_in_place
  replace:
    "forward(standardize_X(X, stand_parms), Ws)": "forward((X - X.mean(0)) / X.std(0), Ws)"
  costs: [use]
  mistake: recomputed the statistics from the new rows
hidden_layers_unstandardized:
  base: network_class_einsum
  replace:
    "return [*Zs, Y[": "return [*(unstandardize_T(Z, stand_parms) for Z in Zs), Y["
  costs: [use]
  mistake: unstandardized the hidden layers
only_the_prediction:
  base: network_class_einsum
  replace:
    "return [*Zs, Y[:, 0] if Y.shape[1] == 1 else Y]": "return Y"
  costs: [use]
  mistake: returned only the last layer
published_gradient_hard_coded:
  base: course_style_in_place
  append: |
    def backward(Xst, Tst, Ws):
        first = np.array([[0.02036822, -0.01636089], [0.12862245, 0.0892945]])
        return [first] + [np.zeros_like(W) for W in Ws[1:]]
  costs: [backward]
  may_cost: [train]
empty_lists:
  base: course_style_in_place
  append: |
    forward = backward = use = lambda *arguments: []
    train_sgd = lambda *arguments: ([], {}, [])
  costs: [forward, backward, train, use]
