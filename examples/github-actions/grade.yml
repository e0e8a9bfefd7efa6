# For a repository that ONLY STAFF can read: this image holds the solution and the hidden checks,
# and the summary shows their outcomes. For students' repositories, use check.yml.
#
# Copy it to .github/workflows/, beside course.yaml and the submissions. Set the repository
# variable GRADER_SOURCE to what pip should install: the grader's git URL with a tag, or a wheel.
name: Grade
on:
  workflow_dispatch:
    inputs:
      submission:
        description: A file or folder in this repository
        required: true
      assignment:
        description: The assignment's name in course.yaml
        default: regression
      threshold:
        description: The job fails under this score
        default: "60"
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      GRADER_SOURCE: ${{ vars.GRADER_SOURCE }}
      SUBMISSION: ${{ inputs.submission }}
      ASSIGNMENT: ${{ inputs.assignment }}
      THRESHOLD: ${{ inputs.threshold }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx install "$GRADER_SOURCE" && grader image
      - name: Grade
        run: |
          docker run --rm --network none --read-only --tmpfs /tmp --cap-drop ALL --user "$(id -u)" \
            -v "$PWD:/work:ro" scratch-grader grade "./$SUBMISSION" -a "$ASSIGNMENT" \
            --rubric course.yaml --fail-under "$THRESHOLD" --json - > "$RUNNER_TEMP/report.json"
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: grader convert "$RUNNER_TEMP/report.json" --to markdown --out - >> "$GITHUB_STEP_SUMMARY"
