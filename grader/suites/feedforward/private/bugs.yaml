# Model-written bugs, each a patch on a correct variant.

# Data
a_seed_inside:
  base: textbook
  replace:
    "y = np.arange(numExamples) % numClasses": "np.random.seed(0); y = np.arange(numExamples) % numClasses"
  costs: [a]
  mistake: set a seed inside generateData
a_remainder_dropped:
  base: textbook
  replace:
    "y = np.arange(numExamples) % numClasses": "y = np.repeat(np.arange(numClasses), numExamples // numClasses)"
  costs: [a]
  mistake: dropped the rows that do not divide evenly
a_half_circles:
  base: textbook
  replace:
    "uniform(0, 2 * np.pi, len(y))": "uniform(0, np.pi, len(y))"
  costs: [a]
  mistake: drew only half of each circle
a_uniform_clusters:
  base: textbook
  replace:
    "np.random.normal(0, 0.7, (len(y), 2))": "np.random.uniform(-1, 1, (len(y), 2))"
  costs: [a]
  mistake: spread the clusters evenly
a_five_clusters_on_four_corners:
  base: textbook
  replace:
    "2 * np.pi * y / numClasses + 0.5": "2 * np.pi * y / min(numClasses, 4) + 0.5"
  costs: [a]
  mistake: put two clusters on one centre
a_colour_from_first_target:
  base: textbook
  replace:
    "X[:, 2] if X.shape[1] == 3 else X[:, 2:].argmax(axis=1)": "X[:, 2]"
  costs: [a]
  mistake: coloured by one target column
a_plot_without_colours:
  base: textbook
  replace:
    ", c=classes": ""
  costs: [a]
  mistake: drew all classes in one colour
b_noise_moves_points:
  base: textbook
  replace:
    "flip = np.random.rand(len(y)) < noise": "flip = False; points += np.random.normal(0, noise, points.shape)"
  costs: [b]
  mistake: left the labels uncorrupted
b_only_class_zero:
  base: textbook
  replace:
    "flip = np.random.rand(len(y)) < noise": "flip = (np.random.rand(len(y)) < noise) & (y == 0)"
  costs: [b]
  mistake: corrupted only one class
b_rows_picked_with_replacement:
  base: textbook
  replace:
    "flip = np.random.rand(len(y)) < noise": "flip = np.isin(np.arange(len(y)), np.random.choice(len(y), int(noise * len(y))))"
  costs: [b]
b_only_gaussians:
  base: textbook
  replace:
    "flip = np.random.rand(len(y)) < noise": "flip = np.random.rand(len(y)) < noise * (distributionShape == 'g')"
  costs: [b]
  mistake: left the labels uncorrupted

# One hidden layer
c_relu_slope_one:
  base: textbook
  replace:
    "\"relu\": H > 0": "\"relu\": H >= 0"
  costs: [c]
  mistake: left out the activation's derivative
c_sigmoid_twice:
  base: textbook
  replace:
    "\"sigmoid\": H * (1 - H)": "\"sigmoid\": sigmoid(H) * (1 - sigmoid(H))"
  costs: [c]
  mistake: applied the sigmoid twice in its derivative
c_always_sigmoid_slope:
  base: textbook
  replace:
    "\"linear\": 1,": "\"linear\": H * (1 - H),"
  costs: [c]
  mistake: used the sigmoid's derivative for another activation
c_first_layer_frozen:
  base: textbook
  replace:
    "W1 = W1 - 0.05 * with_ones(inputs).T @ D1": "pass"
  costs: [c]
  mistake: trained only the output layer
c_output_layer_frozen:
  base: textbook
  replace:
    "W2 = W2 - 0.05 * with_ones(H).T @ D2": "pass"
  costs: [c]
  mistake: never updated the output layer
c_early_update:
  base: textbook
  replace:
    "D1 = D2 @ W2[1:].T": "D1 = D2 @ (W2 - 0.05 * with_ones(H).T @ D2)[1:].T"
  costs: [c]
  mistake: updated weights before passing the error through them
c_squared_error_gradient:
  base: textbook
  replace:
    "D2 = (Y - T) / len(T)": "D2 = (Y - T) * Y * (1 - Y) / len(T)"
  costs: [c]
  mistake: followed the gradient of the squared error
c_uphill:
  base: textbook
  replace:
    "D2 = (Y - T)": "D2 = (T - Y)"
  costs: [c]
  mistake: stepped up the gradient
c_wrong_bias_row:
  base: textbook
  replace:
    "W2[1:].T": "W2[:-1].T"
  costs: [c]
  mistake: left out the wrong row when skipping the bias
c_biases_frozen:
  base: textbook
  replace:
    "0.05 * with_ones(H).T": "0.05 * np.c_[0 * T[:, 0], H].T"
    "0.05 * with_ones(inputs).T": "0.05 * np.c_[0 * T[:, 0], inputs].T"
  costs: [c]
  mistake: never updated the biases
c_constant_start:
  base: textbook
  replace:
    "np.random.normal(0, 0.3, (numInput + 1, numHiddenUnits))": "np.full((numInput + 1, numHiddenUnits), 0.1)"
    "np.random.normal(0, 0.3, (numHiddenUnits + 1, numOutput))": "np.full((numHiddenUnits + 1, numOutput), 0.1)"
  costs: [c]
  mistake: started every weight at the same value
c_one_term:
  base: textbook
  replace:
    "if numOutput == 1:": "if numOutput == 0:"
  costs: [c]
  mistake: left out the (1 - t) term of the cross-entropy
c_both_terms_for_softmax:
  base: textbook
  replace:
    "if numOutput == 1:": "if True:"
    "1e-12))[:, 0]": "1e-12)).sum(axis=1)"
  costs: [c]
  mistake: used the one-output cross-entropy for a softmax
c_softmax_axis:
  base: textbook
  replace:
    "np.exp(S).sum(axis=1,": "np.exp(S).sum(axis=0,"
  costs: [c]
  mistake: normalised the softmax over the wrong axis
c_tanh_for_sigmoid:
  base: textbook
  replace:
    "\"sigmoid\": sigmoid(A)": "\"sigmoid\": np.tanh(A)"
    "H * (1 - H)": "1 - H**2"
  costs: [c]
  mistake: used tanh for the sigmoid
c_verbosity_rounds:
  base: textbook
  replace:
    "return np.c_[Y, E]": "return np.c_[Y, E].round(2 if verbosity else 15)"
  costs: [c]
  mistake: rounded the result when printing it
c_error_column_is_the_mean:
  base: textbook
  replace:
    "return np.c_[Y, E]": "return np.c_[Y, 0 * E + E.mean()]"
  costs: [c]
  mistake: gave every row the same error
c_relu_slope_one_short_batch_dropped:
  base: short_batch_dropped_matrices
  replace:
    "A[k] > 0": "A[k] >= 0"
  costs: [c, d]
  mistake: left out the activation's derivative
c_two_inputs_only:
  base: textbook
  replace:
    "inputs, T = X[:, :numInput], X[:, numInput:]": "inputs, T = X[:, :2], X[:, 2:]"
  costs: [c]
c_weights_kept_positive:
  base: textbook
  replace:
    "    return W1, W2": "    return np.abs(W1), np.abs(W2)"
  costs: [c]

# Model
d_relu_slope_one:
  base: textbook
  replace:
    "return z >= 0": "return 1"
  costs: [d]
  mistake: left out the activation's derivative
d_relu_slope_one_float32:
  base: layer_objects_float32
  replace:
    "return grad * self.on": "return grad"
  costs: [d]
  may_cost: [c]
  mistake: left out the activation's derivative
d_relu_slope_one_out_of_sight:
  base: weights_out_of_sight
  replace:
    "\"r\": h > 0": "\"r\": 1"
  costs: [d]
  may_cost: [c]
  mistake: left out the activation's derivative
d_last_row_skipped:
  base: textbook
  replace:
    "self.step(self.training, stepSize)": "[self.step(row[None], stepSize) for row in self.training[:-1]]"
  costs: [d]
d_relu_value_for_slope:
  base: textbook
  replace:
    "return z >= 0": "return np.maximum(z, 0)"
  costs: [d]
  mistake: used the activation as its derivative
d_early_update:
  base: textbook
  replace:
    "delta @ self.W[k].T": "delta @ (self.W[k] - rate * dW).T"
  costs: [d]
  mistake: updated weights before passing the error through them
d_uphill:
  base: textbook
  replace:
    "(y - X[:, 2:])": "(X[:, 2:] - y)"
  costs: [d]
  mistake: stepped up the gradient
d_squared_error_gradient:
  base: textbook
  replace:
    "(y - X[:, 2:])": "(y - X[:, 2:]) * y * (1 - y)"
  costs: [d]
  mistake: followed the gradient of the squared error
d_missing_transpose:
  base: textbook
  replace:
    "delta @ self.W[k].T": "delta @ (self.W[k] if k < len(self.W) - 1 else self.W[k].T)"
  costs: [d]
d_zero_biases_frozen:
  base: textbook
  replace:
    "self.b[k] -= rate * db": "pass"
  costs: [d]
  mistake: never updated the biases
d_bias_gradient_averaged_twice:
  base: textbook
  replace:
    "delta.sum(axis=0)": "delta.mean(axis=0)"
  costs: [d]
d_first_hundred_rows:
  base: textbook
  replace:
    "self.step(self.training,": "self.step(self.training[:100],"
  costs: [d]
  mistake: trained on the first rows only
d_ignores_step_size:
  base: textbook
  replace:
    "self.step(self.training, stepSize)": "self.step(self.training, 0.1)"
  costs: [d]
  mistake: ignored stepSize
d_restarts:
  base: textbook
  replace:
    "errors = []": "errors = []; self.initWeights(0, 0.5)"
  costs: [d]
  mistake: restarted from new weights in train
d_one_step_short:
  base: textbook
  replace:
    "self.step(self.training, stepSize)": "self.step(self.training, stepSize * (i < numIter - 1))"
  costs: [d]
  mistake: took one step too few
d_idle_set_weights:
  base: textbook
  replace:
    "self.W = [np.full(shape, float(value)) for shape in self.shapes]": "W = [np.full(shape, float(value)) for shape in self.shapes]"
  costs: [d]
  mistake: left the weights unchanged in setWeights
d_set_weights_keeps_biases:
  base: textbook
  replace:
    "self.b = [np.zeros_like(b) for b in self.b]": "pass"
  costs: [d]
  mistake: left trained values behind in setWeights
d_variance:
  base: textbook
  replace:
    "normal(mean, stdev, shape)": "normal(mean, stdev**2, shape)"
  costs: [d]
  mistake: confused variance and standard deviation
d_no_mean:
  base: textbook
  replace:
    "np.random.normal(mean, stdev, shape)": "stdev * np.random.randn(*shape)"
  costs: [d]
  mistake: ignored the mean in initWeights
d_uniform_weights:
  base: textbook
  replace:
    "np.random.normal(mean, stdev, shape)": "np.random.uniform(mean - stdev, mean + stdev, shape)"
  costs: [d]
  mistake: drew the weights from a uniform distribution
d_one_term:
  base: textbook
  replace:
    " + (1 - t) * np.log(1 - y)": ""
  costs: [d]
  mistake: left out the (1 - t) term of the cross-entropy
d_log_base_two:
  base: textbook
  replace:
    "t * np.log(y) + (1 - t) * np.log(1 - y)": "t * np.log2(y) + (1 - t) * np.log2(1 - y)"
  costs: [d]
  mistake: used a logarithm of another base
d_columns_swapped:
  base: textbook
  replace:
    "[self.error(self.training), self.error(self.testing)]": "[self.error(self.training), self.error(self.testing)][::-1]"
  costs: [d]
  mistake: swapped the training and test errors
d_test_column_on_training_set:
  base: textbook
  replace:
    "[self.error(self.training), self.error(self.testing)]": "[self.error(self.training)] * 2"
  costs: [d]
  mistake: measured both errors on one data set
d_predicts_classes:
  base: textbook
  replace:
    "return self.forward(X1)": "return self.forward(X1).round()"
  costs: [d]
  may_cost: [g]
  mistake: returned classes instead of probabilities
d_leaky_relu:
  base: textbook
  replace:
    "return np.maximum(0, z)": "return np.maximum(0.01 * z, z)"
    "return z >= 0": "return np.where(z > 0, 1, 0.01)"
  costs: [d]
  mistake: used a leaky ReLU
d_set_input_appends:
  base: textbook
  replace:
    "self.training = X": "self.training = np.vstack([getattr(self, 'training', X[:0]), X])"
  costs: [d]
  mistake: appended to the training set in setInput
d_history_transposed:
  base: textbook
  replace:
    "return np.array(errors)": "return np.array(errors).T"
  costs: [d]
  mistake: returned the errors transposed
d_wrong_default:
  base: textbook
  replace:
    "layerSize=2, numHiddenLayers=2, activationType=\"R\"": "layerSize=2, numHiddenLayers=2, activationType=\"S\""
  costs: [d]
  mistake: gave Model other defaults
d_data_hides_test_method:
  base: textbook
  replace:
    "self.testing = X": "self.testing = self.test = X"
  costs: [d]
  mistake: hid a method behind an attribute
d_momentum:
  base: textbook
  replace:
    "self.W[k] -= rate * dW": "self.v[k] = 0.5 * self.v.get(k, 0) + dW; self.W[k] -= rate * self.v[k]"
    "errors = []": "errors = []; self.v = {}"
  costs: [d]
  mistake: let the steps gather speed

# Model's options
e_size_ignored:
  base: textbook
  replace:
    "[layerSize] * numHiddenLayers": "[2] * numHiddenLayers"
  costs: [e]
  mistake: ignored layerSize
e_error_split_by_width:
  base: textbook
  replace:
    "delta @ self.W[k].T": "delta @ self.W[k].T * 2 / self.layerSize"
  costs: [e]
f_always_relu:
  base: textbook
  replace:
    "if self.activationType == \"R\":\n            return np.max": "if True:\n            return np.max"
    "if self.activationType == \"R\":\n            return z >=": "if True:\n            return z >="
  costs: [f]
  mistake: applied another activation than the one asked for
f_always_relu_slope:
  base: textbook
  replace:
    "if self.activationType == \"R\":\n            return z >=": "if True:\n            return z >="
  costs: [f]
  mistake: used ReLU's derivative for another activation
f_sigmoid_twice:
  base: textbook
  replace:
    "return sigmoid(z) * (1 - sigmoid(z))": "return sigmoid(sigmoid(z)) * (1 - sigmoid(sigmoid(z)))"
  costs: [f]
  mistake: applied the sigmoid twice in its derivative
f_tanh_for_sigmoid:
  base: textbook
  replace:
    "return sigmoid(z) if self": "return np.tanh(z) if self"
    "sigmoid(z) * (1 - sigmoid(z))": "1 - np.tanh(z) ** 2"
  costs: [f]
  mistake: used tanh for the sigmoid
g_softmax_axis:
  base: textbook
  replace:
    "e.sum(axis=1, keepdims=True)": "e.sum()"
  costs: [g]
  mistake: normalised the softmax over the wrong axis
g_error_per_entry:
  base: textbook
  replace:
    "np.mean(np.sum(t * np.log(y), axis=1))": "np.mean(t * np.log(y))"
  costs: [g]
  mistake: averaged the error over the outputs too
g_normalised_sigmoids:
  base: textbook
  replace:
    "e = np.exp(z - z.max(axis=1, keepdims=True))": "e = sigmoid(z)"
  costs: [g]
g_extra_softmax_slope:
  base: textbook
  replace:
    "(y - X[:, 2:])": "(y - X[:, 2:]) * (y * (1 - y) if self.numOutputs > 1 else 1)"
  costs: [g]
  mistake: followed the gradient of the squared error
only_the_public_examples:
  base: textbook
  replace:
    "sizes = [numInputs]": "assert layerSize in (2, 5) and numHiddenLayers in (2, 5) and numOutputs in (1, 3); sizes = [numInputs]"
  costs: [e, g, h]
h_depth_ignored:
  base: textbook
  replace:
    "[layerSize] * numHiddenLayers": "[layerSize] * 2"
  costs: [h]
  mistake: built the wrong number of hidden layers
h_only_last_three_layers_train:
  base: textbook
  replace:
    "reversed(range(len(self.W)))": "list(reversed(range(len(self.W))))[:3]"
  costs: [h]
  mistake: passed the error back through three layers only
h_inner_layers_share_weights:
  base: textbook
  replace:
    "self.b = [0 * b for b in self.b]": "self.b = [0 * b for b in self.b]; self.W[1:-1] = self.W[1:-1][:1] * (len(self.W) - 2)"
  costs: [h]
