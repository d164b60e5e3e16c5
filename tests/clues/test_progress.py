import sys

from wordlace.cli.progress import progress_bar


def test_a_bar_that_gets_no_report_prints_nothing(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar() as report:
        assert report is not None
    assert capsys.readouterr().err == ""
