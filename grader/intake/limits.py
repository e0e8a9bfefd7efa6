"""How much a submission may hold. docs/submissions.md states each of these."""

from grader.model.errors import Unreadable

MB = 2**20

TOTAL_BYTES = 256 * MB  # As handed in, and again for all that its archives unpack to.
FILES = 5_000  # Junk apart.
ENTRIES = 100_000  # Junk included: a virtual environment has tens of thousands.
ARCHIVE_DEPTH = 4
PATH_BYTES = 700
PATH_PARTS = 40
CODE_BYTES = 1 * MB  # One script, or one notebook without its outputs.
TOTAL_CODE_BYTES = 16 * MB
PARSED_BYTES = 2 * MB  # The files that mention a graded name, or are imported.
EFFORT = 2_000_000  # Steps of analysis, so that no tangle of names or imports is slow.
CELLS = 5_000
STATEMENTS = 5_000  # At the top level of one file.
MODULES = 200
SCRIPTS = 8
DATA_BYTES = 32 * MB
DATA_FILES = 500
ANSWER_CHARS = 10_000


class TooMuch(Unreadable):
    """A limit on the whole submission, which skipping one file would not meet."""


class Allowance:
    """A quantity that runs out."""

    def __init__(self, amount: int, excess: str) -> None:
        self.left = amount
        self.excess = excess

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise TooMuch(f"The submission {self.excess}. Hand in only your own work.")


class Room:
    """What is left while a folder is read or archives are unpacked."""

    def __init__(self) -> None:
        self.bytes = Allowance(TOTAL_BYTES, f"holds more than {TOTAL_BYTES // MB} MB")
        self.files = Allowance(FILES, f"holds more than {FILES:,} files")
        self.entries = Allowance(ENTRIES, f"lists more than {ENTRIES:,} files and folders")
