import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.text import decode

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
prose = st.lists(st.sampled_from(["Bézier", "| --- |", "`a`", "Zoë,12", "η", "\n", "x" * 600]))


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")) | prose.map(" ".join))
def test_valid_utf_8_is_always_read_as_utf_8(text):
    assert decode(f"é{text}".encode()) == (f"é{text}", "utf_8")


@pytest.mark.parametrize("codec", ["utf_8", "utf_8_sig", "utf_16", "cp1252"])
def test_the_codec_writes_the_same_bytes_back(codec):
    assert decode("id;name\n1;Zoë €\n".encode(codec)) == ("id;name\n1;Zoë €\n", codec)
