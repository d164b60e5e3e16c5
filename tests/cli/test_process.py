"""Behaviour that needs a real process: pipes, signals, terminals and imports."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from programs import posix_only

WORDLACE = [sys.executable, "-m", "wordlace"]
ENDLESS_LISTING = ["list", "aoc-tgb-ein-mrl", "--max-words", "7"]
# A shell starts background jobs with SIGINT ignored, and children would inherit that.
SIGINT_ON = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*WORDLACE, *arguments], **pipes | options)


def in_terminal(*arguments, **environment):
    controller, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    with (
        start(*arguments, stdout=terminal, stderr=terminal, env=environment),
        open(controller, "rb", 0) as screen,
    ):
        os.close(terminal)
        shown = b""
        try:
            while chunk := screen.read(4096):
                shown += chunk
        except OSError:  # Linux ends a terminal's output with an error.
            pass
    return shown.decode()


def test_closing_the_pipe_is_no_error():
    with start(*ENDLESS_LISTING) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error_without_a_traceback():
    with (
        open("/dev/full", "w", encoding="utf-8") as full,
        start(*ENDLESS_LISTING, stdout=full) as process,
    ):
        assert (
            process.stderr.read() == b"Error: cannot write the output: No space left on device.\n"
        )
        assert process.wait() == 2


@posix_only
@pytest.mark.parametrize("redirect", [">&-", "2>&-", "2>/dev/full", "--svg /dev/stderr 2>>log"])
def test_closed_or_redirected_streams_change_no_status_and_truncate_no_file(redirect, tmp_path):
    if "/dev/full" in redirect and not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    (tmp_path / "log").write_text("precious\n")
    command = f"{shlex.join(WORDLACE)} solve vyq-fig-ote-xlu {redirect}"
    assert subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True).returncode == 0
    assert (tmp_path / "log").read_text().startswith("precious")


@posix_only
def test_ctrl_c_stops_a_kernel(write):
    batch = write("bad\na-b-c-d-e-f-g-h-i-k-l-m-n-o-p-r-s-t-u-y\n")
    arguments = ["count", "--batch", batch, "--bridges", "--max-words", "64"]
    with start(*arguments, **SIGINT_ON) as process:
        try:
            process.stderr.readline()  # The first line is answered, so the second has begun.
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert (process.wait(20), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


@posix_only
def test_ctrl_c_is_quiet_while_a_survey_starts_its_workers(tmp_path):
    # Each worker interrupts the whole process group as its Python starts.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "if '--multiprocessing-fork' in sys.orig_argv: os.killpg(0, signal.SIGINT)"
    )
    options = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}, "start_new_session": True}
    with start("survey", "--random", "9999", "--workers", "2", **options, **SIGINT_ON) as process:
        assert (process.communicate()[1], process.wait()) == (b"", 130)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_survey_stops_quietly_and_leaves_no_worker(name):
    number = signal.Signals[name]
    send, status = (os.killpg, 130) if number == signal.SIGINT else (os.kill, -number)
    arguments = ["survey", "--random", "9999999", "--workers", "2"]
    with start(*arguments, start_new_session=True, **SIGINT_ON) as process:
        process.stdout.readline()
        send(process.pid, number)
        # Workers inherit the pipes, so these reach their end only when every worker has exited.
        assert (process.communicate(timeout=20)[1], process.wait()) == (b"", status)


@posix_only
def test_a_terminal_shows_the_board_with_each_letter_lit_where_it_is_first_used():
    shown = in_terminal("solve", "vyq-fig-ote-xlu")
    [answer] = [line for line in shown.splitlines() if "\x1b[2m" in line]
    assert "".join(re.findall(r"\x1b\[1m(\w)", answer)) == "FOXGLVEQUITY"
    assert "V   Y   Q" in re.sub(r"\x1b\[\d+m", "", shown)
    assert "\x1b" not in in_terminal("solve", "vyq-fig-ote-xlu", NO_COLOR="1")


@posix_only
def test_a_terminal_marks_the_official_answer_and_groups_digits(day, write):
    assert "FOXGLOVE EQUITY  ← official answer" in in_terminal("list", write(day, "day.json"))
    assert re.search(r"Total +\d+(,\d{3}){4}", in_terminal("count", "mrf-sna-opu-gci"))


def test_wildcards_in_a_pattern_are_not_file_names(tmp_path, write):
    words = write("cat\ncut\n", "cot")
    found = subprocess.check_output([*WORDLACE, "words", "c?t", "--words", words], cwd=tmp_path)
    assert found.split()[::2] == [b"CAT", b"CUT"]


def test_a_warm_solve_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "wordlace", "solve", "vyq-fig-ote-xlu"]
    for _ in range(2):
        imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "wordlace._native" in loaded
    assert not loaded & {"wordlace.words.reader", "urllib.request", "filelock", "gzip", "rich"}


@posix_only
@pytest.mark.parametrize(("typed", "offered"), [("so", "solve"), ("solve --mini", "--minimize")])
def test_completion(typed, offered):
    words = {"COMP_WORDS": f"wordlace {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = os.environ | words | {"_WORDLACE_COMPLETE": "bash_complete"}
    assert subprocess.check_output(WORDLACE, env=environment, text=True) == f"plain,{offered}\n"
    assert b"_WORDLACE_COMPLETE" in subprocess.check_output([*WORDLACE, "completion", "fish"])
