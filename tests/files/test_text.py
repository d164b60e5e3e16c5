import subprocess
import sys

import pytest

from wordlace import InputError
from wordlace.files import text

SAMPLES = [
    "",
    "a",
    "é",
    "café",
    "■□□\n□□□\n□□■\n",
    "⬛⬜\n⬜⬜",
    "··█\n···\n",
    "ёж\n",
    "BMW#\n....\n",  # These start like a bitmap, a font and an Android program.
    "OTTO\nCAFÉ\n",
    "dex\ndog\n",
    "cat\n\x1b[2J\n",
    "cat\x0c\ndog\n",
    '<?xml version="1.0" encoding="windows-1251"?><a/>',
]


def decoded(data):
    warnings = []
    return text.decode(data, "it", warnings), warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_utf_8_and_files_with_a_bom_are_read_exactly_and_without_a_warning(encoding):
    for sample in SAMPLES:
        assert decoded(sample.encode(encoding)) == (sample, [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251"])
def test_no_other_encoding_is_misread_silently(encoding):
    for sample in SAMPLES:
        try:
            result, warnings = decoded(sample.encode(encoding))
        except (InputError, UnicodeEncodeError):
            continue
        assert result == sample or warnings


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
@pytest.mark.parametrize("sample", ["кошка\nсобака\n", "ДОМ\n.#.\nЛЕС\n", "кй-рд-ам-о\n"])
def test_cyrillic_code_pages_are_refused(sample, encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decoded(sample.encode(encoding))


@pytest.mark.parametrize("sample", ["café\nthé\n", "AÑO\n...\n", "Straße;50\n", "É.T\n.#.\nS.X\n"])
def test_a_short_file_in_cp1252_is_read_with_a_warning(sample):
    result, warnings = decoded(sample.encode("cp1252"))
    assert (result, len(warnings)) == (sample, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_on_the_last_line_of_a_large_file_is_seen(encoding):
    large = "elephant;50\n" * 450_000 + "café"
    result, warnings = decoded(large.encode(encoding))
    assert (result[-7:], len(warnings)) == ("50\ncafé", encoding == "cp1252")


def test_a_dos_end_of_file_mark_is_dropped():
    assert decoded(b"cat\r\n\x1a") == ("cat\n", [])


def test_compiling_bundled_lists_does_not_load_chardet(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLACE_HOME", str(tmp_path))
    code = (
        "import sys; from wordlace.words import loading;"
        "loading.load_words(); loading.offensive_words(); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n"])
def test_a_line_past_the_limit_is_refused_wherever_it_is(end, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_BYTES", 8)
    lines = [b"cat", b"elephant", b"ox", b"antelope"]
    assert text.decode(end.join(lines), "it") == "cat\nelephant\nox\nantelope"
    for position in range(len(lines) + 1):
        with pytest.raises(InputError, match="it has a line of more than"):
            text.decode(end.join([*lines[:position], b"crocodile", *lines[position:]]), "it")


def test_a_control_character_does_not_make_text_binary():
    assert decoded("café\x07\ndog\n".encode()) == ("café\x07\ndog\n", [])
