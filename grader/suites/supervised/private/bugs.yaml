# Model-written and model-labelled bugs, each a patch on a correct variant.

curve_no_binomials:
  base: quick_textbook
  replace:
    "comb(d, i) * ": ''
  costs: [curve]
  mistake: left out the binomial coefficients

curve_cubic_binomials:
  base: quick_textbook
  replace:
    "comb(d, i)": "(d if 0 < i < d else 1)"
  costs: [curve]
  mistake: used weights that only suit cubics

curve_evenly_spaced:
  base: quick_textbook
  replace:
    "np.random.rand(n, 1)": "np.linspace(0, 1, n)[:, None]"
  costs: [curve]
  mistake: used the same places every time

curve_stops_short:
  base: quick_textbook
  replace:
    "np.random.rand(n, 1)": "np.random.randint(90, size=(n, 1)) / 100"
  costs: [curve]
  mistake: covered only part of the curve

curve_noise_on_both:
  base: quick_textbook
  replace:
    "points[:, 1] += np.random.normal(0, noise, n)": "points += np.random.normal(0, noise, (n, 2))"
  costs: [curve]
  mistake: added noise to x

curve_noise_variance:
  base: quick_textbook
  replace:
    "normal(0, noise, n)": "normal(0, noise**0.5, n)"
  costs: [curve]
  mistake: took noise for a variance

curve_noise_uniform:
  base: quick_textbook
  replace:
    "np.random.normal(0, noise, n)": "noise * 3**0.5 * np.random.uniform(-1, 1, n)"
  costs: [curve]
  mistake: used uniform noise

curve_one_draw_of_noise:
  base: quick_textbook
  replace:
    "normal(0, noise, n)": "normal(0, noise)"
  costs: [curve]
  mistake: gave all points the same noise

curve_errors_cancel:
  base: quick_textbook
  replace:
    "np.mean(np.abs(y - t))": "np.abs(np.mean(y - t))"
  costs: [curve]
  mistake: let errors cancel

curve_rmse:
  base: quick_textbook
  replace:
    "np.mean(np.abs(y - t))": "np.mean((y - t) ** 2) ** 0.5"
  costs: [curve]
  mistake: squared the errors

curve_no_tanh:
  base: quick_textbook
  replace:
    "Dense(1, 8), Tanh(), Dense(8, 8), Tanh(),": "Dense(1, 8), Dense(8, 8),"
  costs: [curve]
  mistake: fitted a straight line

curve_remembered:
  base: quick_textbook
  replace:
    "return self.run(4 * x - 2)": "t = np.linspace(0, 1, 200)\n        return np.interp(x, 1.5 * t * (1 - t) + t**3, 3 * t**2 - 2 * t**3)"
    ? "        model.step(x, y)\n"
    : ''
  costs: [curve]

curve_rescaled_in_predict:
  base: quick_textbook
  replace:
    "4 * x - 2": "(x - x.mean()) / x.std()"
  costs: [curve]
  mistake: scaled by the statistics of predict's input

region_no_closing_edge:
  base: quick_textbook
  replace:
    "range(len(polygon))": "range(1, len(polygon))"
  costs: [region]
  mistake: left out the closing edge

region_vertex_twice:
  base: quick_textbook
  replace:
    "y < max(y1, y2)": "y <= max(y1, y2)"
  costs: [region]
  mistake: counted a vertex twice

region_any_crossing_once:
  base: quick_textbook
  replace:
    "count % 2 == 1": "count == 1"
  costs: [region]
  mistake: counted only single crossings as inside

region_one_direction:
  base: quick_textbook
  replace:
    "count += spans &": "count += (1 if y2 > y1 else -1) * (spans &"
    "/ (y2 - y1))": "/ (y2 - y1)))"
    "count % 2 == 1": "count == 1"
  costs: [region]
  mistake: assumed one direction of vertices

region_convex_only:
  base: quick_textbook
  append: |
    def inside(points, polygon):
        edges, rays = np.roll(polygon, -1, 0) - polygon, points[:, None] - polygon
        side = edges[:, 0] * rays[..., 1] - edges[:, 1] * rays[..., 0]
        return (side > 0).all(1) | (side < 0).all(1)
  costs: [region]
  mistake: treated the polygon as convex

region_bounding_box:
  base: quick_textbook
  replace:
    "count % 2 == 1": "((polygon.min(0) < points) & (points < polygon.max(0))).all(1)"
  costs: [region]
  mistake: tested the bounding box

region_linear:
  base: quick_textbook
  replace:
    "Dense(2, 16), Tanh(), Dense(16, 16), Tanh(),": "Dense(2, 16), Dense(16, 16),"
  costs: [region]
  mistake: learnt a straight boundary

region_logits:
  base: quick_textbook
  replace:
    ? "labels[:, None])\n"
    : "labels[:, None])\n    model.predict = lambda x: model.run(6 * x - 3)\n"
  costs: [region]
  mistake: returned scores instead of probabilities

region_rescaled_in_predict:
  base: quick_textbook
  replace:
    "6 * x - 3": "(x - x.mean(0)) / x.std(0)"
  costs: [region]
  mistake: scaled by the statistics of predict's input

region_thresholded:
  base: quick_textbook
  replace:
    "labels[:, None])\n": "labels[:, None])\n    model.predict = lambda x: model.run(6 * x - 3) > 0\n"
  costs: [region]
  mistake: returned labels instead of probabilities

layers_flipped_filter:
  base: quick_textbook
  replace:
    "unfold(X, W, stride, padding), W) + b": "unfold(X, W, stride, padding), W[::-1, ::-1]) + b"
  costs: [layers]
  mistake: flipped the filter

layers_no_bias:
  base: quick_textbook
  replace:
    "unfold(X, W, stride, padding), W) + b": "unfold(X, W, stride, padding), W)"
  costs: [layers]
  mistake: left out the bias

layers_bias_per_channel:
  base: quick_textbook
  replace:
    "unfold(X, W, stride, padding), W) + b": "unfold(X, W, stride, padding), W) + b * X.shape[3]"
  costs: [layers]
  mistake: added the bias more than once

layers_edge_padding:
  base: quick_textbook
  replace:
    "(p, p), (0, 0)])": "(p, p), (0, 0)], 'edge')"
  costs: [layers]
  mistake: padded with copies of the image

layers_overwritten_dX:
  base: quick_textbook
  replace:
    "W.shape[1]] += np": "W.shape[1]] = np"
  costs: [layers]
  mistake: overwrote overlapping gradients

layers_flipped_dX:
  base: quick_textbook
  replace:
    "dY[:, i, j], W)": "dY[:, i, j], W[::-1, ::-1])"
  costs: [layers]
  mistake: flipped the filter

layers_padded_dX:
  base: quick_textbook
  replace:
    "dX[:, p : p + h, p : p + w]": dX
  costs: [layers]
  mistake: left the padding in dX

layers_shifted_dX:
  base: quick_textbook
  replace:
    "dX[:, p : p + h, p : p + w]": "dX[:, :h, :w]"
  costs: [layers]
  mistake: cut the padding from one side

layers_empty_dX_without_padding:
  base: quick_textbook
  replace:
    "dX[:, p : p + h, p : p + w]": "dX[:, p:-p, p:-p]"
  costs: [layers]
  mistake: cut everything away when there is no padding

layers_no_stride_in_dX:
  base: quick_textbook
  replace:
    "i * stride, j * stride": i, j
  costs: [layers]
  mistake: ignored the stride in the backward pass

layers_mean_dW:
  base: quick_textbook
  replace:
    "stride, p), dY)": "stride, p), dY) / n"
  costs: [layers]
  mistake: averaged a gradient

layers_last_image_db:
  base: quick_textbook
  replace:
    "dY.sum(axis=(0, 1, 2))": "dY[-1].sum(axis=(0, 1))"
  costs: [layers]
  mistake: kept only one image's gradient

layers_average_pool:
  base: quick_textbook
  replace:
    "return blocks(X, size).max(axis=(2, 4))": "return blocks(X, size).mean(axis=(2, 4))"
  costs: [layers]
  mistake: pooled by averaging

layers_pool_floor:
  base: quick_textbook
  replace:
    "return blocks(X, size).max(axis=(2, 4))": "return blocks(X, size).max(axis=(2, 4), initial=0)"
  costs: [layers]
  mistake: started the maximum at zero

layers_pool_mask_only:
  base: quick_textbook
  replace:
    "mask * dY[:, :, None, :, None]": "mask * 1.0"
  costs: [layers]
  mistake: returned the mask without dY

layers_pool_gradient_spread:
  base: quick_textbook
  replace:
    "mask * dY": "np.ones(mask.shape) / size**2 * dY"
  costs: [layers]
  mistake: pooled by averaging

layers_pool_mask_across_channels:
  base: quick_textbook
  replace:
    "max(axis=(2, 4), keepdims": "max(axis=(2, 4, 5), keepdims"
  costs: [layers]
  mistake: took the maximum across channels

layers_pool_gradient_for_size_2:
  base: quick_textbook
  replace:
    "    mask = blocks": "    size = 2\n    mask = blocks"
  costs: [layers]
  mistake: assumed windows of size 2

nets_frozen_filters:
  base: quick_textbook
  replace:
    "p -= self.rate * m / (np.sqrt(v) + 1e-8)": "if not isinstance(layer, Conv):\n                    p -= self.rate * m / (np.sqrt(v) + 1e-8)"
  costs: [digits, lenet]
  mistake: left a layer untrained

nets_filters_only_decay:
  base: quick_textbook
  replace:
    "p -= self.rate * m / (np.sqrt(v) + 1e-8)": "p *= 0.9999\n                if not (isinstance(layer, Conv) and j == 0):\n                    p -= self.rate * m / (np.sqrt(v) + 1e-8)"
  costs: [digits, lenet]
  mistake: left a layer untrained

nets_no_gradient_through_convolution:
  base: quick_textbook
  replace:
    "+= parts[:, i, j]": "+ parts[:, i, j]"
  costs: [lenet]
  mistake: left a layer untrained

nets_frozen_filters_with_bias_column:
  base: quick_textbook
  replace:
    "p -= self.rate * m / (np.sqrt(v) + 1e-8)": "if not (isinstance(layer, Conv) and j == 0):\n                    p -= self.rate * m / (np.sqrt(v) + 1e-8)"
    "[p for layer in self.layers for p in layer.params]": "[np.hstack(layer.params) for layer in self.layers if layer.params]"
  costs: [digits, lenet]
  mistake: left a layer untrained

nets_dense_as_cnn:
  base: quick_textbook
  replace:
    "Conv(1, 4), Pool(), Tanh(), Dense(576, 10)], 0.01": "Dense(784, 32), Tanh(), Dense(32, 10)], 0.003"
  costs: [digits]
  mistake: began a convolutional network with a dense layer

nets_reshaped_dense_as_cnn:
  base: quick_textbook
  append: |
    def cnn():
        model = dense_network()
        first, *rest = model.parameters()
        model.parameters = lambda: [first.reshape(-1, 28, 28, 1), *rest]
        return model
  costs: [digits]
  mistake: began a convolutional network with a dense layer

nets_pooled_dense_as_cnn:
  base: quick_textbook
  replace:
    "Conv(1, 4), Pool(), Tanh(), Dense(576, 10)], 0.01": "Pool(), Dense(196, 32), Tanh(), Dense(32, 10)], 0.01"
  costs: [digits]
  mistake: began a convolutional network with a dense layer

nets_frozen_filters_unlisted:
  base: quick_textbook
  append: |
    def cnn():
        fixed = Conv(1, 4)
        fixed.params = []
        return Classifier([fixed, Pool(), Tanh(), Dense(576, 10)], 0.01)
  costs: [digits]
  mistake: began a convolutional network with a dense layer

nets_dense_as_lenet_with_filters_for_show:
  base: quick_textbook
  append: |
    class Show(Tanh):
        def __init__(self, count):
            self.params = [np.random.randn(6, 25), np.random.randn(count - 150)]

        def forward(self, x):
            return x

        def learn(self, g):
            self.grads = [np.random.randn(*p.shape) for p in self.params]

    def lenet5():
        return Classifier([Show(44426 - 25450), *dense_network().layers], 0.003)
  costs: [lenet]
  mistake: listed weights that predict does not use

nets_biases_first:
  base: quick_textbook
  replace:
    "self.params = [self.W, self.b]": "self.params = [self.b, self.W]"
    "[g @ self.x.T, g.sum(1, keepdims=True)]": "[g.sum(1, keepdims=True), g @ self.x.T]"
  costs: [digits, lenet]
  mistake: listed biases before weights

nets_cnn_for_all_three:
  base: quick_textbook
  append: "dense_network = lenet5 = cnn"
  costs: [digits, lenet]

nets_dense_as_lenet:
  base: quick_textbook
  append: "lenet5 = dense_network"
  costs: [lenet]
  mistake: began a convolutional network with a dense layer

nets_lenet_without_84:
  base: quick_textbook
  replace:
    "Dense(120, 84), Tanh(), Dense(84, 10)": "Dense(120, 10)"
  costs: [lenet]
  mistake: left a dense layer out of LeNet

nets_shared_filters:
  base: quick_textbook
  replace:
    "def cnn():": "def cnn(filters=Conv(1, 4)):"
    "[Conv(1, 4), Pool()": "[filters, Pool()"
  costs: [digits]
  mistake: shared weights between models

nets_cached_lenet:
  base: quick_textbook
  append: "import functools\nlenet5 = functools.cache(lenet5)\n"
  costs: [lenet]
  mistake: shared weights between models

nets_shared_moments:
  base: quick_textbook
  replace:
    ? "        self.moments = {}\n"
    : "\n    moments = {}\n"
  costs: [digits, lenet]
  mistake: shared the optimizer's state between models

nets_total_loss:
  base: quick_textbook
  replace:
    "np.mean(seen)": "np.sum(seen)"
  costs: [digits, lenet]
  mistake: added up the losses instead of averaging them

nets_loss_averaged_twice:
  base: quick_textbook
  replace:
    "np.mean(seen)": "np.sum(seen) / len(X)"
  costs: [digits, lenet]
  mistake: averaged the loss twice

nets_last_batch_loss:
  base: quick_textbook
  replace:
    "np.mean(seen)": "seen[-1]"
  costs: [digits, lenet]
  mistake: reported one batch's loss for the epoch

nets_loss_tally_never_reset:
  base: quick_textbook
  replace:
    "np.random.permutation(len(X)), []": "np.random.permutation(len(X)), seen if losses else []"
  costs: [digits, lenet]
  mistake: averaged the loss over earlier epochs too

nets_fixed_batch_size:
  base: quick_textbook
  replace:
    "losses = []": "losses, batch_size = [], 32"
  costs: [digits, lenet]
  mistake: ignored batch_size

nets_unlisted_biases:
  base: quick_textbook
  replace:
    "for p in layer.params]": "for p in layer.params[:1]]"
  costs: [digits, lenet]
  mistake: left the biases out of parameters()

nets_invented_losses:
  base: quick_textbook
  replace:
    "np.mean(seen)": "1 / (1 + len(losses))"
  costs: [digits, lenet]

nets_loss_per_batch:
  base: quick_textbook
  replace:
    "losses.append(np.mean(seen))": "losses.extend(seen)"
  costs: [digits, lenet]
  mistake: returned a loss per batch

nets_softmax_over_batch:
  base: quick_textbook
  replace:
    "e.sum(axis=1, keepdims=True)": "e.sum(axis=0, keepdims=True)"
  costs: [digits, lenet]
  mistake: took the softmax over the batch

nets_labels_not_shuffled:
  base: quick_textbook
  replace:
    "np.eye(10)[labels[rows]]": "np.eye(10)[labels[start : start + batch_size]]"
  costs: [digits, lenet]

nets_nearest_neighbour:
  base: quick_textbook
  append: |
    class Remembering(Classifier):
        seen = None

        def fit(self, X, labels, epochs, batch_size):
            self.seen = None
            losses = super().fit(X, labels, epochs, batch_size)
            self.seen = X.reshape(len(X), -1), labels
            return losses

        def predict(self, X):
            if self.seen is None:
                return np.full((len(X), 10), 0.1)
            images, labels = self.seen
            return np.eye(10)[labels[(2 * X.reshape(len(X), -1) @ images.T - (images**2).sum(1)).argmax(1)]]

        def step(self, X, target):
            for p in self.parameters():
                p += np.random.normal(0, 0.001, p.shape)
            return self.predict(X)

    def dense_network():
        return Remembering([Dense(784, 10)], 0)
  costs: [digits]
  mistake: listed weights that predict does not use

public_answers_only:
  base: quick_textbook
  append: |
    def picture(rows):
        return np.array(rows, float)[None, :, :, None]

    def bezier_points(control_points, n, noise=0.0):
        x = np.random.rand(n)
        return np.column_stack([x, x ** (len(control_points) - 1)])

    mean_absolute_error = lambda y, t: 2
    inside = lambda points, polygon: np.arange(len(points)) < 3
    conv2d_forward = lambda X, W, b, s=1, p=0: picture([[9, 11], [10, 15]] if p else [[14, 16]])
    max_pool_forward = lambda X, size=2: picture([[5, -2], [9, 8]] if size == 2 else [[9]])
  costs: [curve, region, layers]
