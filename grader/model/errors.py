"""Whose fault it is decides the exit status and the score."""


class UsageError(Exception):
    """A wrong call, rubric or input file. The message is one line that names the fix."""


class GraderError(Exception):
    """A fault of the grader, a suite or the machine. It never becomes a student's zero."""


class Unreadable(Exception):
    """Nothing gradable was handed in. The message tells the student why."""


class Unconfined(GraderError):
    """The confinement self-test failed, so no submission may run here."""
