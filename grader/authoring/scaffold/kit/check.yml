# Runs the public checks on each push. A failed run's log says what to fix first.
name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "$python"
          cache: pip
      # With pyseccomp, the checks confine your code as grading does.
      - run: pip install -r requirements.txt -r grader/optional.txt pyseccomp
      - run: python -m grader check
