# yaml-language-server: $$schema=$schema
# A course's rubric: only what differs from the one that it extends.
# Pass it to every command, as in: grader release -a $name --rubric $file --out kit
version: 1
extends: $extends

# The inputs of hidden checks follow from this. Keep it, and so this file, from students.
seed: "$seed"

# To use an example, delete the "# " in front of it and of the lines that it is indented under.
assignments:
  # $name:
  #   late: {due: $year-12-01 23:59, timezone: America/Denver, percent_per_day: 10}
  #   limits: {cpu: 10}  # Seconds for each check that sets no limit of its own.
  #   parts:
  #     $part:
  #       points: 10  # Its checks are rescaled to this total.
  #       checks:
  #         $check: {hidden: true}  # The kit leaves out its code too.
  #     reflection: {title: Reflection, question: "What surprised you?", points: 5}
