# yaml-language-server: $schema=grader/rubric/rubric.schema.json
# Every point, limit and hidden flag. `grader init` writes a course rubric that extends this one
# with a private seed; docs/rubric.md explains the keys.
version: 1
assignments:
  feedforward:
    title: Feedforward networks
    file: feedforward.py
    suite: grader/suites/feedforward
    template: student_template/feedforward
    solution: solution/feedforward.py
    limits: {cpu: 4}
    parts:
      a:
        title: Generating and plotting data
        names: [generateData, plotData]
        budget: 20
        checks:
          # One point for two Gaussians and the plot.
          gaussians: {points: 0.1}
          plot: {points: 0.1, cpu: 6}
          any_gaussians: {points: 0.3, hidden: true}
          new_gaussians: {points: 0.25, hidden: true}
          any_plot: {points: 0.25, hidden: true, cpu: 6}
          # One for two circles.
          circles: {points: 0.2}
          any_circles: {points: 0.8, hidden: true}
          # One for any number of classes.
          three_classes: {points: 0.2}
          many_gaussians: {points: 0.3, hidden: true}
          many_circles: {points: 0.3, hidden: true}
          many_colours: {points: 0.2, hidden: true, cpu: 6}
      b:
        title: Label noise
        names: [generateData]
        budget: 20
        checks:
          rate: {points: 0.2}
          two_classes: {points: 0.5, hidden: true, cpu: 10}
          many_classes: {points: 0.3, hidden: true, cpu: 10}
      c:
        title: One hidden layer
        names: [train, predict]
        budget: 90
        checks:
          columns: {points: 0.4}
          equal_weights: {points: 0.4}
          step: {points: 0.4}
          learns_sigmoid: {points: 0.5, cpu: 25}
          any_size: {points: 0.4, hidden: true}
          activations: {points: 0.5, hidden: true}
          cross_entropy: {points: 0.5, hidden: true}
          softmax: {points: 0.5, hidden: true}
          only_inputs: {points: 0.2, hidden: true}
          random_start: {points: 0.4, hidden: true}
          step_linear: {points: 0.5, hidden: true}
          step_sigmoid: {points: 0.5, hidden: true}
          step_relu: {points: 0.5, hidden: true}
          step_rows: {points: 0.5, hidden: true, cpu: 8}
          learns_linear: {points: 0.4, hidden: true, cpu: 25}
          learns_relu: {points: 0.4, hidden: true, cpu: 25}
      d:
        title: The Model class
        names: [Model]
        budget: 30
        checks:
          example: {points: 0.2, cpu: 8}
          equal_weights: {points: 0.2}
          errors: {points: 0.2}
          step: {points: 0.3}
          defaults: {points: 0.2, hidden: true}
          set_weights: {points: 0.4, hidden: true}
          init_weights: {points: 0.4, hidden: true}
          predict: {points: 0.3, hidden: true}
          test_error: {points: 0.4, hidden: true}
          history: {points: 0.5, hidden: true}
          gradient: {points: 1, hidden: true}
          all_rows: {points: 0.3, hidden: true}
          iterations: {points: 0.4, hidden: true}
          replace: {points: 0.2, hidden: true}
      e:
        title: Any layer size
        names: [Model]
        checks:
          example: {points: 0.2}
          layers: {points: 0.3, hidden: true}
          training: {points: 0.5, hidden: true}
      f:
        title: Activations
        names: [Model]
        checks:
          example: {points: 0.2}
          linear: {points: 0.4, hidden: true}
          sigmoid: {points: 0.4, hidden: true}
      g:
        title: Softmax outputs
        names: [Model]
        checks:
          example: {points: 0.2}
          outputs: {points: 0.3, hidden: true}
          training: {points: 0.5, hidden: true}
      h:
        title: Any depth
        names: [Model]
        checks:
          example: {points: 0.2}
          layers: {points: 0.3, hidden: true}
          training: {points: 0.5, hidden: true}

  regression:
    title: Regression with any number of hidden layers
    file: regression.py
    suite: grader/suites/regression
    template: student_template/regression
    solution: solution/regression.py
    limits: {cpu: 1}
    parts:
      helpers:
        title: Helper functions
        names: [add_ones, rmse, calc_standardize_parameters, standardize_X, standardize_T, unstandardize_X, unstandardize_T]
        budget: 2.5
        checks:
          examples: {points: 2}
          add_ones: {points: 2, hidden: true}
          rmse: {points: 2, hidden: true}
          statistics: {points: 2, hidden: true}
          scaling: {points: 2, hidden: true}
      weights:
        title: Initial weights
        names: [make_weights]
        budget: 1.5
        checks:
          example: {points: 2}
          shapes: {points: 4, hidden: true}
          distribution: {points: 4, hidden: true}
      forward:
        title: The forward pass
        names: [forward]
        budget: 1.5
        checks:
          examples: {points: 3}
          depths: {points: 7, hidden: true}
          sizes: {points: 5, hidden: true}
      backward:
        title: The backward pass
        names: [backward]
        budget: 2.5
        checks:
          examples: {points: 5}
          shallow: {points: 3, hidden: true}
          deep: {points: 7, hidden: true}
          sizes: {points: 7, hidden: true}
          unchanged: {points: 3, hidden: true}
      train:
        title: Training
        names: [train_sgd]
        budget: 3
        checks:
          step: {points: 3}
          trace: {points: 2}
          updates: {points: 9, hidden: true}
          errors: {points: 6, hidden: true}
          rates: {points: 5, hidden: true, cpu: 2}
      use:
        title: Using the network
        names: [use]
        budget: 1.5
        checks:
          examples: {points: 3}
          prediction: {points: 7, hidden: true}
          layers: {points: 5, hidden: true}

  logistic:
    title: Logistic regression and learning rates
    file: logistic.py
    suite: grader/suites/logistic
    template: student_template/logistic
    solution: solution/logistic.py
    scripts: true
    limits: {cpu: 3}
    parts:
      cost:
        title: The cost
        names: [sigmoid, cross_entropy]
        budget: 128
        checks:
          # These two run the scripts, if any. Every check needs one, so only they need the time.
          work: {points: 0, cpu: 70}
          unseen: {points: 0, cpu: 55, hidden: true, needs: [cost.work]}
          examples: {points: 1, needs: [cost.work]}
          published: {points: 1, needs: [cost.work]}
          sigmoid: {points: 2, hidden: true, needs: [cost.unseen]}
          large_z: {points: 1, hidden: true, needs: [cost.unseen]}
          mean: {points: 3, hidden: true, needs: [cost.unseen]}
          confident: {points: 2, hidden: true, needs: [cost.unseen]}
      descent:
        title: Batch gradient descent
        names: [gradient_descent]
        budget: 33
        checks:
          step: {points: 1, needs: [cost.work]}
          published: {points: 1.5, cpu: 28, needs: [cost.work]}
          weights: {points: 4, hidden: true, needs: [cost.unseen]}
          sizes: {points: 1.5, hidden: true, needs: [cost.unseen]}
          errors: {points: 2.5, hidden: true, needs: [cost.unseen]}
          long: {points: 1.5, hidden: true, needs: [cost.unseen]}
      oscillation:
        title: Oscillation
        question: Why does the error oscillate at rate 0.5?
        points: 5
      rates:
        title: Comparing learning rates
        names: [compare_rates]
        budget: 31
        checks:
          plot: {points: 1, cpu: 28, needs: [cost.work]}
          calls: {points: 1, needs: [cost.work]}
          runs: {points: 2, hidden: true, needs: [cost.unseen]}
          start: {points: 2, hidden: true, needs: [cost.unseen]}
          result: {points: 1, hidden: true, needs: [cost.unseen]}
          legend: {points: 2, hidden: true, needs: [cost.unseen]}
          axes: {points: 1, hidden: true, needs: [cost.unseen]}
      tradeoffs:
        title: Trade-offs
        question: What is each rate good and bad for?
        points: 5
      stochastic:
        title: Stochastic gradient descent
        names: [stochastic_gradient_descent]
        budget: 27
        checks:
          example: {points: 1, needs: [cost.work]}
          shuffled: {points: 1, needs: [cost.work]}
          finite: {points: 1, needs: [cost.work]}
          plot: {points: 1, cpu: 18, needs: [cost.work]}
          steps: {points: 3, hidden: true, needs: [cost.unseen]}
          count: {points: 2, hidden: true, needs: [cost.unseen]}
          order: {points: 3, hidden: true, needs: [cost.unseen]}
          rows: {points: 2, hidden: true, needs: [cost.unseen]}
          errors: {points: 2.5, hidden: true, needs: [cost.unseen]}
          epochs: {points: 1.5, hidden: true, needs: [cost.unseen]}

  learning_rates:
    title: Learning rates in linear and softmax regression
    file: learning_rates.py
    suite: grader/suites/learning_rates
    template: student_template/learning_rates
    solution: solution/learning_rates.py
    limits: {cpu: 2}
    parts:
      basics:
        title: Basic operations
        names: [add, multiply, matmul]
        checks:
          example: {points: 0.25}
          add: {points: 0.25, hidden: true}
          multiply: {points: 0.25, hidden: true}
          matmul: {points: 0.25, hidden: true}
      linear:
        title: Linear regression
        names: [linear_regression]
        budget: 5
        checks:
          example: {points: 1}
          steps: {points: 2, hidden: true}
          costs: {points: 1.25, hidden: true}
          any_run: {points: 0.75, hidden: true}
      linear_rates:
        title: Three rates for the line
        names: [compare_linear_rates]
        checks:
          example: {points: 0.5, cpu: 6}
          curves: {points: 1.25, hidden: true, cpu: 6}
          plot: {points: 1, hidden: true, cpu: 6}
          axes: {points: 0.25, hidden: true, cpu: 6}
      softmax:
        title: Softmax regression
        names: [softmax, softmax_regression, accuracy, show_digits]
        checks:
          example: {points: 0.25}
          training: {points: 0.5}
          reshuffles: {points: 0.75}
          accuracy: {points: 0.25}
          digits: {points: 0.25, cpu: 6}
          rows: {points: 1, hidden: true}
          steps: {points: 1.5, hidden: true}
          batches: {points: 1, hidden: true}
          costs: {points: 1, hidden: true}
          fraction: {points: 0.75, hidden: true}
          pictures: {points: 0.75, hidden: true, cpu: 15}
      softmax_rates:
        title: Three rates for the classifier
        names: [compare_softmax_rates]
        checks:
          example: {points: 0.5, cpu: 8}
          curves: {points: 0.75, hidden: true, cpu: 8}
          batch_size: {points: 0.5, hidden: true, cpu: 8}
          plot: {points: 1, hidden: true, cpu: 8}
          axes: {points: 0.25, hidden: true, cpu: 8}

  supervised:
    title: Supervised learning, from a curve to LeNet-5
    file: supervised.py
    suite: grader/suites/supervised
    template: student_template/supervised
    solution: solution/supervised.py
    limits: {cpu: 3}
    parts:
      curve:
        title: Fitting a curve
        names: [bezier_points, mean_absolute_error, fit_curve]
        budget: 41
        checks:
          examples: {points: 0.5}
          error_example: {points: 0.25}
          # A rehearsal has less time than the model is promised, so it carries no points.
          rehearsal: {points: 0, cpu: 9}
          cubic: {points: 0.75, hidden: true}
          degrees: {points: 0.5, hidden: true}
          noise: {points: 0.75, hidden: true}
          error: {points: 0.75, hidden: true}
          fit: {points: 2.5, hidden: true, cpu: 30}
      region:
        title: Inside or outside
        names: [inside, fit_region]
        budget: 41
        checks:
          example: {points: 0.75}
          rehearsal: {points: 0, cpu: 9}
          convex: {points: 0.75, hidden: true}
          concave: {points: 1, hidden: true}
          aligned: {points: 0.5, hidden: true}
          fit: {points: 3, hidden: true, cpu: 30}
      layers:
        title: Convolution and pooling
        names: [conv2d_forward, conv2d_backward, max_pool_forward, max_pool_backward]
        budget: 10
        checks:
          conv_example: {points: 0.5}
          conv_channels: {points: 0.5}
          conv_slopes: {points: 0.5, needs: [layers.conv_channels]}
          pool_example: {points: 0.5}
          pool_backward_example: {points: 0.5}
          pool: {points: 1.5, hidden: true}
          pool_backward: {points: 2, hidden: true}
          conv: {points: 1.5, hidden: true}
          conv_strided: {points: 1.5, hidden: true}
          input_gradient: {points: 1.25, hidden: true}
          input_gradient_strided: {points: 1.25, hidden: true}
          filter_gradient: {points: 1.25, hidden: true}
          filter_gradient_strided: {points: 1.25, hidden: true}
      digits:
        title: A dense network and a CNN
        names: [dense_network, cnn]
        budget: 82
        checks:
          # 40 s is the 30 s promised for training, and time for the probes that follow it.
          dense_interface: {points: 0.25, cpu: 8}
          dense_layer: {points: 0.25, cpu: 8}
          cnn_interface: {points: 0.5, cpu: 8}
          dense_separate: {points: 0.25, hidden: true, cpu: 8}
          dense_accuracy: {points: 2, hidden: true, cpu: 40, needs: [digits.dense_layer]}
          dense_parameters: {points: 0.5, hidden: true, cpu: 40}
          dense_losses: {points: 0.25, hidden: true, cpu: 40}
          cnn_convolution: {points: 0.5, hidden: true, cpu: 8}
          cnn_separate: {points: 0.25, hidden: true, cpu: 8}
          cnn_accuracy: {points: 2, hidden: true, cpu: 40, needs: [digits.cnn_convolution]}
          cnn_parameters: {points: 1, hidden: true, cpu: 40, needs: [digits.cnn_convolution]}
          cnn_losses: {points: 0.25, hidden: true, cpu: 40, needs: [digits.cnn_convolution]}
      lenet:
        title: LeNet-5
        names: [lenet5]
        budget: 45
        checks:
          interface: {points: 0.5, cpu: 8}
          size: {points: 1, cpu: 8}
          convolution: {points: 0.5, hidden: true, cpu: 8}
          separate: {points: 0.25, hidden: true, cpu: 8}
          accuracy: {points: 2.5, hidden: true, cpu: 40, needs: [lenet.size, lenet.convolution]}
          parameters: {points: 1, hidden: true, cpu: 40, needs: [lenet.convolution]}
          losses: {points: 0.25, hidden: true, cpu: 40, needs: [lenet.convolution]}
