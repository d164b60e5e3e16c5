from xml.etree import ElementTree

import pytest

from wordlace import Board, solve

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("sides", ["AB-CD", "A-BC-D", "ABC-DEF-GHI-JKL", "АБ-ВГ-ДЕ-ЖЗ-ИК-ЛМ-НО"])
def test_each_letter_has_its_own_position_inside_the_picture(sides):
    board = Board.parse(sides)
    texts = list(ElementTree.fromstring(board._repr_svg_()).iter(f"{SVG}text"))
    positions = {(float(text.get("x")), float(text.get("y"))) for text in texts}
    assert "".join(text.text for text in texts) == board.letters
    assert len(positions) == len(texts)
    assert all(abs(x) < 210 and abs(y) < 215 for x, y in positions)


def test_a_solution_is_drawn_as_a_path_for_each_word():
    picture = ElementTree.fromstring(solve("vyq-fig-ote-xlu")._repr_svg_())
    paths = [path.get("d") for path in picture.iter(f"{SVG}path")]
    assert [path.count("L") for path in paths if path.count("L") > 1] == [7, 5]
    assert picture.find(f"{SVG}title").text.endswith("FOXGLOVE EQUITY")
