# yaml-language-server: $$schema=$schema
version: 1
$inheritance
assignments:
  "$name":
    title: Standardizing data
    file: $module.py
    suite: suite
    solution: solution/$module.py
    template: template
    parts:
      standardize:
        title: Standardizing columns
        names: [standardize]
        checks:
          # Check `example` of part `standardize` is the suite's test_standardize_example.
          example: {points: 2}
          any_matrix: {points: 8, hidden: true}
      # why: {title: Discussion, question: "Why standardize the inputs?", points: 2}
