"""The routes for crosswords."""

import base64
import http.client
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from clue_cases import CLUES, PUZZLE, ROWS, TABLE, Prefers
from web_cases import EVERYTHING
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.formats.files import render_crossword
from wordlace.web.routes.crossword.schemas import CrosswordModel

# No search decides this within the route's time.
ENDLESS = ["." * 9] * 9


def cells(*rows):
    marks = {".": {}, "#": {"kind": "block"}}
    return [[marks.get(mark, {"letters": mark}) for mark in row] for row in rows]


def drawn(grid):
    marks = {"open": ".", "block": "#", "outside": "*"}
    return ["".join(cell["letters"] or marks[cell["kind"]] for cell in row) for row in grid]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_slots_are_numbered_and_scored(api):
    slots = api("crossword/slots", {"grid": cells("cat", ".#.", "XQZ")})["slots"]
    assert [slot["name"] for slot in slots] == ["1A", "3A", "1D", "2D"]
    assert slots[3]["cells"] == [[0, 2], [1, 2], [2, 2]]
    assert [slot["score"] is not None for slot in slots] == [True, False, False, False]


def test_a_fill_names_related_entries_or_forbids_them(api):
    forced = {"grid": cells("EATS#EATIN.")}
    assert api("crossword/fill", forced)["related"] == [["1A", "2A"]]
    forced["allow_related"] = False
    assert api("crossword/fill", forced)["status"] == "unfillable"
    assert api("crossword/suggest", forced | {"slot": "2A"})["candidates"] == []


def test_flaws_have_a_kind_a_label_and_cells(api):
    flaws = api("crossword/slots", {"grid": cells("AB#.", "B.##")})["flaws"]
    assert {flaw["text"]: flaw["cells"] for flaw in flaws} == {
        "Two-letter slots": [[0, 0], [0, 1], [1, 0], [1, 1]],
        "Unchecked cells": [[0, 3]],
        "Cut-off cells": [[0, 3]],
        "Repeated entries": [[0, 0], [0, 1], [1, 0]],
    }
    assert [flaw["kind"] for flaw in flaws] == [
        "two-letter",
        "unchecked",
        "disconnected",
        "repeated",
    ]


def test_partners_are_in_reading_order(api):
    assert api("crossword/partners", {"height": 2, "width": 2})["partners"] == {
        "turn": [[1, 1], [1, 0], [0, 1], [0, 0]],
        "mirror": [[0, 1], [0, 0], [1, 1], [1, 0]],
        "flip": [[1, 0], [1, 1], [0, 0], [0, 1]],
        "none": [[0, 0], [0, 1], [1, 0], [1, 1]],
    }


@pytest.mark.slow
def test_every_pattern_is_symmetric_flawless_and_fillable(api):
    for rows in api("crossword/patterns")["patterns"].values():
        assert "".join(rows) == "".join(rows)[::-1]
        assert api("crossword/slots", {"grid": cells(*rows)})["flaws"] == []
        assert api("crossword/fill", {"grid": cells(*rows)})["status"] == "filled"


def test_a_fill_keeps_letters_and_the_minimum_score(api):
    answer = api("crossword/fill", {"grid": cells("Z..", ".#.", "..."), "min_score": 60})
    assert drawn(answer["grid"])[0][0] == "Z"
    assert "." not in "".join(drawn(answer["grid"]))
    assert answer["mean_score"] >= answer["lowest_score"] >= 60


def test_a_region_is_filled_despite_a_conflict_elsewhere(api):
    grid = cells("...#QX.", ".#.####", "...####")
    top, _, bottom = drawn(
        api("crossword/fill", {"grid": grid, "region": [[0, 0], [0, 1]]})["grid"]
    )
    assert top[:2].isalpha()
    assert (top[2:], bottom) == ("*#QX*", "***####")


def test_another_fill_differs_if_it_can(api):
    for row, differs in (("CA.", True), ("QUI.OTIC", False)):
        first = api("crossword/fill", {"grid": cells(row)})["grid"]
        second = api("crossword/fill", {"grid": cells(row), "unlike": first})["grid"]
        assert (first != second) == differs


def test_no_fill_is_an_ordinary_answer(api):
    answer = api("crossword/fill", {"grid": cells("QXZ.", ".##.")})
    assert (answer["status"], answer["conflict"]) == ("unfillable", ["1A"])
    assert "QXZ." in answer["reason"]
    assert api("crossword/fill", {"grid": cells(*ENDLESS), "timeout": 0})["status"] == "timeout"


def test_candidates_have_verdicts(api):
    answer = api(
        "crossword/suggest", {"grid": cells("CA.", "##.", "##Y"), "slot": "1A", "limit": 3}
    )
    assert answer["matches"] > len(answer["candidates"]) == 3
    assert all(each["word"][:2] == "CA" for each in answer["candidates"])
    assert "fills" in {each["verdict"] for each in answer["candidates"]}


def test_a_long_fill_blocks_nothing_and_stops_when_its_client_disconnects(api, server):
    admitted = server.app.state.limits.long.admitted
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    body = json.dumps({"grid": cells(*ENDLESS), "timeout": 90})
    connection.request("POST", "/api/v1/crossword/fill", body, {"Content-Type": "application/json"})
    try:
        wait_until(lambda: admitted)
        [running] = admitted
        assert api("crossword/slots", {"grid": cells("..")})["slots"]
        assert api("crossword/fill", {"grid": cells("CA.")})["status"] == "filled"
        assert running in admitted
    finally:
        connection.close()
    wait_until(lambda: not admitted)


@pytest.mark.parametrize("format", ["puz", "ipuz", "xd", "jpz"])
def test_a_file_keeps_everything(api, format):
    content = base64.b64encode(render_crossword(PUZZLE, "puz")[0]).decode()
    crossword = api("crossword/read", {"content": content})["crossword"]
    assert (drawn(crossword["grid"]), crossword["clues"]) == (ROWS, CLUES)
    crossword["grid"][0][1]["letters"] = "HEART"
    crossword["grid"][0][2]["circled"] = True
    crossword["notes"] = "Look for <love>"
    written = api("crossword/write", crossword | {"format": format})
    assert (written["extension"], written["warnings"]) == (f".{format}", [])
    opened = api("crossword/read", {"content": written["content"]})
    assert (opened["crossword"], opened["format"]) == (crossword, format)


def test_a_loss_is_warned_of(api):
    written = api("crossword/write", {"grid": cells(".."), "title": "Hi", "format": "text"})
    assert written["warnings"] == ["a text grid cannot hold the title"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("partners", {"height": 0, "width": 5}),
        ("partners", {"height": 5, "width": 101}),
        ("slots", {"grid": []}),
        ("slots", {"grid": cells("..", ".")}),
        ("slots", {"grid": cells("." * 101)}),
        ("slots", {"grid": cells("\0.")}),
        ("slots", {"grid": cells("\ud800.")}),
        ("fill", {"grid": cells(".."), "region": [[5, 5]]}),
        ("fill", {"grid": cells(".."), "timeout": 1000}),
        ("fill", {"grid": cells(".."), "engine": "sql"}),
        ("suggest", {"grid": cells(".."), "slot": "9D"}),
        ("read", {"content": "AAEC"}),
        ("write", {"grid": cells(".."), "format": "files"}),
        ("write", {"grid": cells(".."), "clues": {"9D": "Stray"}}),
    ],
)
def test_bad_input_is_refused(api, route, body):
    assert api(f"crossword/{route}", body, status=400)["error"]


def test_solving_needs_a_library_and_builds_its_index_once(
    api, server, few_listed, tmp_path, monkeypatch
):
    library = server.app.state.resources.library
    monkeypatch.setattr(library, "path", str(tmp_path / "clues.sqlite"))
    request = {"grid": cells("#....", ".....", ".....", ".....", "...Z#"), "clues": CLUES}
    assert api("crossword/library") == {"total": 0}
    assert "clues import" in api("crossword/solve", request, status=400)["error"]

    (tmp_path / "past.tsv").write_text(TABLE, encoding="utf-8")
    type(library)(library.path).add(tmp_path / "past.tsv")
    (tmp_path / "clues.sqlite.index").unlink()
    admitted, build, builders = server.app.state.limits.long.admitted, Index.build, []

    def build_once_both_have_come(*arguments):
        builders.append(threading.get_ident())
        wait_until(lambda: len(admitted) == 2)
        return build(*arguments)

    monkeypatch.setattr(Index, "build", build_once_both_have_come)
    with ThreadPoolExecutor() as pool:
        answer, _ = pool.map(api, ["crossword/solve"] * 2, [request] * 2)
    assert len(builders) == 1
    assert drawn(answer["grid"])[2] == "EVENS"
    assert (drawn(answer["grid"])[4][3], answer["confidence"][4][3]) == ("Z", 1)


def test_bars_end_slots_in_every_route(api):
    barred = {"grid": cells("CA.QUI."), "bars": [[0, 2, "A"]]}
    assert [slot["name"] for slot in api("crossword/slots", barred)["slots"]] == ["1A", "2A"]
    assert api("crossword/fill", barred)["status"] == "filled"
    assert api("crossword/fill", barred | {"region": [[0, 2]]})["status"] == "filled"
    assert len(api("crossword/suggest", barred | {"slot": "2A"})["candidates"][0]["word"]) == 4


def test_the_json_holds_all_of_the_model():
    sent = CrosswordModel.of(EVERYTHING).model_dump_json()
    assert CrosswordModel.model_validate_json(sent).as_crossword() == EVERYTHING


def test_a_client_that_knows_no_markup_can_still_change_a_clue():
    sent = CrosswordModel.of(EVERYTHING).model_dump()
    sent["clues"] = sent["clues"] | {"1A": "New"}
    changed = CrosswordModel.model_validate(sent).as_crossword()
    assert (changed.clues["1A"], changed.markup) == ("New", {})


def test_a_playable_puzzle_is_complete_in_itself(api):
    sent = CrosswordModel.of(EVERYTHING).model_dump(mode="json")
    del sent["clues"]["1A"]  # Its markup is enough.
    puzzle = api("crossword/playable", sent)
    first, _, third, *_ = puzzle["cells"]
    assert (first["number"], first["given"], first["answers"]) == (1, True, ["H"])
    assert (third["bars"], third["answers"], third["shaded"]) == ("A", ["T", "P"], True)
    assert puzzle["slots"][1] == {"name": "2A", "cells": [3, 4, 5, 6, 7]}
    head, rest, _ = puzzle["clues"]
    assert (head["slots"], head["label"], rest["continues"]) == (["1A", "2A"], "1, 2", "1A")
    assert head["runs"] == [
        {"text": "Trouble", "styles": ["italic"]},
        {"text": " <b>on tap", "styles": []},
        {"text": " (3,5)", "styles": []},
    ]


def test_accents_stay_unless_asked_and_the_lists_spelling_is_named(api):
    content = base64.b64encode("AÑÓ".encode()).decode()
    for options, row in (({}, "AÑÓ"), ({"keep_accents": "Ñ"}, "AÑO")):
        read = api("crossword/read", {"content": content} | options)
        assert drawn(read["crossword"]["grid"]) == [row]
    assert api("crossword/slots", {"grid": cells("AÑO")})["respellings"] == {"Ñ": "N"}


def test_a_check_is_the_librarys(api):
    sent = {"grid": cells(*ROWS), "clues": CLUES | {"1A": "Royal Mail"}, "style": "american"}
    answer = api("crossword/check", sent)
    assert (answer["findings"][0]["kind"], answer["findings"][0]["slots"]) == ("giveaway", ["1A"])
    assert answer["statistics"]["lengths"] == {"4": 4, "5": 6}


def test_past_clues_need_a_library_and_definitions_do_not(api, clue_library):
    without = api("crossword/clues", {"answer": "mail"})
    assert (without["clues"], without["has_library"]) == ([], False)
    assert without["definitions"][0]["word"] == "mail"
    clue_library()
    assert len(api("crossword/clues", {"answer": "mail"})["clues"]) == 2


def streamed(server, body):
    """A connection that has asked for designs line by line, and its response."""
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    headers = {"Content-Type": "application/json", "Accept": "application/x-ndjson"}
    connection.request("POST", "/api/v1/crossword/design", json.dumps(body), headers)
    return closing(connection), connection.getresponse()


def test_designs_stream_until_their_client_disconnects(server):
    connection, lines = streamed(server, {"size": 4, "count": 12, "timeout": 90})
    with connection:
        first = json.loads(lines.readline())
        lines.close()
    assert first["status"] == "searching"
    assert "." not in "".join(drawn(first["designs"][0]["crossword"]["grid"]))
    wait_until(lambda: not server.app.state.limits.long.admitted)


def test_a_bad_design_request_names_its_cause_in_either_form(api, server):
    error = api("crossword/design", {"entries": ["r2d2"]}, status=400)
    connection, lines = streamed(server, {"entries": ["r2d2"]})
    with connection:
        assert [json.loads(line) for line in lines] == [error]


def test_a_solve_may_use_the_language_model_and_keeps_a_typed_rebus(api, few_listed, monkeypatch):
    scorer, routes = Prefers("LOSS"), "wordlace.web.routes.crossword.clues"
    monkeypatch.setattr(f"{routes}._language_model", lambda: scorer)
    grid = cells("L...")
    grid[0][2] = grid[0][3] | {"letters": "SS"}
    request = {"grid": [grid[0][:3]], "clues": {"1A": "Quux"}, "use_model": True}
    [row] = api("crossword/solve", request)["grid"]
    assert [cell["letters"] for cell in row] == ["L", "O", "SS"]
