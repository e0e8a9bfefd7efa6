# For a repository that students can read. It fails unless every public check passes.
#
# Copy it to .github/workflows/. Publish the image from `grader image --student`, and set the
# repository variable STUDENT_IMAGE to its name. Never use the instructor's image here: whoever can
# edit a workflow can print all that its image holds.
name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      STUDENT_IMAGE: ${{ vars.STUDENT_IMAGE }}
      ASSIGNMENT: regression
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check
        run: |
          docker run --rm --network none --read-only --tmpfs /tmp --cap-drop ALL --user "$(id -u)" \
            -v "$PWD:/work:ro" "$STUDENT_IMAGE" check -a "$ASSIGNMENT" --json - \
            > "$RUNNER_TEMP/report.json"
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          docker run --rm --network none --interactive "$STUDENT_IMAGE" \
            convert - --to markdown --out - < "$RUNNER_TEMP/report.json" >> "$GITHUB_STEP_SUMMARY"
