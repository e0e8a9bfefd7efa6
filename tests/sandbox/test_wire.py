import io
import struct
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from msgspec import msgpack

from grader.sandbox.child.messages import Returned
from grader.sandbox.child.wire import Channel, Garbled, Reference

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
dtypes = arrays.boolean_dtypes() | arrays.integer_dtypes() | arrays.floating_dtypes()
leaves = (
    st.none()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats()
    | st.text()
    | arrays.arrays(dtypes, arrays.array_shapes(min_dims=0, min_side=0))
)
values = st.recursive(
    leaves, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


def channel(data=b""):
    return Channel(io.BytesIO(data), io.BytesIO(), lambda _: Reference("student", 1), lambda r: r)


@seeded
@given(values)
def test_plain_data_survives_the_trip(value):
    np.testing.assert_equal(channel(channel().encode(Returned(value))).receive().value, value)


@seeded
@given(values, st.data())
def test_a_damaged_frame_is_refused_or_read_as_plain_data(value, data):
    frame = bytearray(channel().encode(Returned(value)))
    for _ in range(data.draw(st.integers(1, 4))):
        frame[data.draw(st.integers(0, len(frame) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Garbled, EOFError):
        assert type(channel(bytes(frame)).receive()).__module__.endswith(".messages")


@pytest.mark.parametrize(
    "array", [("O", [1]), ("U1", [1]), ("f8", [2]), ("f8", [-1]), ("f8", [10**12, 0])], ids=str
)
def test_a_false_array_is_refused(array):
    header = msgpack.encode(["Returned", msgpack.Ext(1, msgpack.encode(array))])
    with pytest.raises(Garbled):
        channel(struct.pack("<II", len(header), 8) + header + bytes(8)).receive()


def test_deep_nesting_and_huge_frames_are_refused():
    header = msgpack.encode(["Returned", None])[:-1] + b"\x91" * 10**6 + b"\xc0"
    for frame in (struct.pack("<II", len(header), 0) + header, struct.pack("<II", 1, 2**31)):
        with pytest.raises(Garbled):
            channel(frame).receive()
