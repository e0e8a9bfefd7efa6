"""What a Runner and its checker process say to each other. Both are trusted."""

from pathlib import Path
from typing import IO

from msgspec import Struct, msgpack

from grader.model.assignment import Assignment, Audience
from grader.model.run import Environment, Run
from grader.model.text import printable


class Setup(Struct):
    assignment: Assignment
    audience: Audience
    isolation: str
    secrets: list[Path]
    cores: list[int]


class Ready(Struct):
    environment: Environment | None = None
    error: str = ""
    unconfined: bool = False


def send(pipe: IO[bytes], message: Struct) -> None:
    data = msgpack.encode(message, enc_hook=str)
    pipe.write(len(data).to_bytes(8))
    pipe.write(data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    if not data or len(data) < size:
        raise EOFError
    return data


def grader_error(sha256: str, environment: Environment, reason: str) -> Run:
    note = f"The grader failed, so there is no score yet: {printable(reason)}"
    return Run(status="grader_error", sha256=sha256, environment=environment, notes=[note])
