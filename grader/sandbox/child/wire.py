"""The wire format: two lengths, a msgpack header, then the raw bytes of its arrays in order.

Nothing is unpickled or evaluated. An object that is not plain data crosses as a Reference.
"""

import math
import struct
from collections.abc import Callable
from functools import lru_cache
from typing import IO, Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, msgpack

from grader.sandbox.child.messages import AnyMessage, Message

MAX_HEADER_BYTES = 4 << 20  # Small, as one byte can decode to an empty list of sixty.
MAX_ARRAY_BYTES = 64 << 20
DTYPES = frozenset("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split())  # noqa: SIM905

_LENGTHS = struct.Struct("<II")
_ARRAY, _REFERENCE = 1, 2
_Shape = Annotated[list[Annotated[int, Meta(ge=0)]], Meta(max_length=16)]
_array_header = msgpack.Decoder(tuple[str, _Shape])


class Garbled(Exception):
    """The other end broke the format."""


class TooLarge(ValueError):
    """A value does not fit the wire's limits."""


class Reference(Struct, frozen=True):
    """An object that stays in its owner's process, and for student code, where it is defined."""

    owner: Literal["suite", "student"]
    number: int
    kind: str = ""
    path: str = ""
    line: int = 0


_reference = msgpack.Decoder(Reference)


class Channel:
    """Messages over two pipes. `export` and `restore` turn objects into References and back."""

    def __init__(
        self,
        reader: IO[bytes],
        writer: IO[bytes],
        export: Callable[[Any], Reference],
        restore: Callable[[Reference], Any],
        max_header: int = MAX_HEADER_BYTES,
    ) -> None:
        self.reader, self.writer = reader, writer
        self._export, self._restore = export, restore
        self._max_header = max_header
        self.received_bytes = 0
        self._outgoing: list[bytes] = []
        self._incoming = memoryview(b"")
        self._encoder = msgpack.Encoder(enc_hook=self._encode_object)
        self._decoder = msgpack.Decoder(AnyMessage, ext_hook=self._decode_object)

    def encode(self, message: Message) -> bytes:
        self._outgoing = []
        header = self._encoder.encode(message)
        arrays, self._outgoing = self._outgoing, []
        return b"".join([_LENGTHS.pack(len(header), sum(map(len, arrays))), header, *arrays])

    def send(self, message: Message, *, limited: bool = False) -> None:
        frame = self.encode(message)
        header_size, array_size = _LENGTHS.unpack_from(frame)
        if limited and (header_size > MAX_HEADER_BYTES or array_size > MAX_ARRAY_BYTES):
            raise TooLarge("the value is too large to be an answer")
        self.writer.write(frame)
        self.writer.flush()

    def receive(self) -> AnyMessage:
        header_size, array_size = _LENGTHS.unpack(self._read(_LENGTHS.size))
        if header_size > self._max_header or array_size > max(MAX_ARRAY_BYTES, self._max_header):
            raise Garbled("a frame is too large")
        self.received_bytes += header_size + array_size
        header, self._incoming = self._read(header_size), memoryview(self._read(array_size))
        try:
            message: AnyMessage = self._decoder.decode(header)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise Garbled(str(error)) from error
        finally:
            self._incoming = memoryview(b"")
        return message

    def _read(self, size: int) -> bytes:
        data = self.reader.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def _encode_object(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            native, description = _describe(value.dtype, value.shape)
            self._outgoing.append(np.asarray(value, native).tobytes())
            return description
        if isinstance(value, np.generic):
            return value.item()
        return msgpack.Ext(_REFERENCE, msgpack.encode(self._export(value)))

    def _decode_object(self, code: int, data: memoryview) -> Any:
        if code == _REFERENCE:
            return self._restore(_reference.decode(data))
        dtype, shape, size = _layout(code, bytes(data))
        array = np.frombuffer(self._incoming, dtype, size)
        self._incoming = self._incoming[array.nbytes :]
        return array.reshape(shape).copy()


# The same few shapes cross thousands of times, and describing one costs more than copying it.
@lru_cache(maxsize=1024)
def _describe(dtype: np.dtype, shape: tuple[int, ...]) -> tuple[np.dtype, msgpack.Ext]:
    name = dtype.str[1:]
    return np.dtype(name), msgpack.Ext(_ARRAY, msgpack.encode((name, shape)))


@lru_cache(maxsize=1024)
def _layout(code: int, description: bytes) -> tuple[np.dtype, list[int], int]:
    name, shape = _array_header.decode(description)
    # An empty array must not claim a billion rows either.
    extent = math.prod(length or 1 for length in shape)
    if code != _ARRAY or name not in DTYPES or extent > MAX_ARRAY_BYTES:
        raise ValueError("not an allowed array")
    return np.dtype(name), shape, math.prod(shape)
