import pytest

from wordlace import InputError
from wordlace.files import text


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n"])
def test_a_line_past_the_limit_is_refused_wherever_it_is(end, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_BYTES", 8)
    lines = [b"cat", b"elephant", b"ox", b"antelope"]
    assert text.decode(end.join(lines), "it") == "cat\nelephant\nox\nantelope"
    for place in range(len(lines) + 1):
        with pytest.raises(InputError, match="it has a line of more than"):
            text.decode(end.join([*lines[:place], b"crocodile", *lines[place:]]), "it")
