"""What the tool builds from a tiny WordNet is what `define` reads."""

import build_definitions
from wordlace.crossword import Definition, define

FILES = {
    "data.noun": '1 05 n 01 goose 0 000 | a fool\n2 05 n 01 goose 0 000 | a bird; "honk"',
    "index.noun": "  1 A licence\ngoose n 2 0 2 0 2 1",
    "noun.exc": "geese goose",
}


def test_senses_keep_their_order_and_lose_their_examples(tmp_path, monkeypatch):
    for part in build_definitions.LETTERS:
        for name in (f"data.{part}", f"index.{part}", f"{part}.exc"):
            (tmp_path / name).write_text(FILES.get(name, ""))
    build_definitions.main(["--wordnet", str(tmp_path), "--output", str(tmp_path)])
    monkeypatch.setattr("wordlace.crossword.clues.definitions.BUNDLED_FOLDER", str(tmp_path))
    assert define("GEESE") == [Definition("goose", "noun", text) for text in ("a bird", "a fool")]
