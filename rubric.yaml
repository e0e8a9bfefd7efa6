# yaml-language-server: $schema=grader/rubric/rubric.schema.json
# Every point, limit and hidden flag. `grader init` writes a course rubric that extends this one
# with a private seed; docs/rubric.md explains the keys.
version: 1
assignments:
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
