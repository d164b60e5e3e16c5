"""Puts the result of a search into words, and into JSON."""

from wordlace.boxed.problem import Objective
from wordlace.boxed.search.tracker import Step
from wordlace.boxed.solving import SolveResult
from wordlace.cli.boards import Job
from wordlace.cli.output import emit, in_terminal, note, plural

# A few screens. A larger search is for the `trace` callback in Python.
MAX_TRACED_STATES = 200

_KEYS = (
    "status solution optimal ties_settled lower_bound gap certified characters rare reason "
    "playable method expanded seconds"
)


def result_fields(result: SolveResult) -> dict[str, object]:
    """The keys that every search's JSON has."""
    return {key: getattr(result, key) for key in _KEYS.split()}


def show(job: Job, result: SolveResult, minimize: Objective, certify: bool) -> None:
    """Print the chain, and explain it on standard error."""
    chain = result.solution or ()
    rare_label = "Rare"
    if in_terminal():
        from wordlace.cli import picture

        picture.show_board(job.board, chain)
        if chain:
            picture.show_chain(chain, result.rare)
        rare_label = f"{picture.RARE_MARK} Rare"
    elif chain:
        emit(" ".join(chain))
    note(_verdict(result, minimize))
    if result.method != "auto":
        states = plural(result.expanded, "state")
        note(f"{result.method} expanded {states} in {result.seconds:.3f} s.")
    if certify:
        note(_certificate(result))
    if result.rare:
        is_sure = set(chain) <= set(job.puzzle.accepted)
        advice = "" if is_sure else " If the game refuses a word, --exclude it."
        note(f"{rare_label}: {', '.join(result.rare)}.{advice}")
    if unlisted := [
        word for word in chain if word not in job.words and word not in (job.puzzle.reference or ())
    ]:
        note(f"Used as you asked, but not in the word list: {', '.join(unlisted)}.")
    if reference := job.puzzle.reference:
        same = reference == chain
        name = job.reference_name
        note(f"This is the {name}." if same else f"{name.capitalize()}: {' '.join(reference)}")


class Tracer:
    """Prints a search's steps on standard error, each indented by its depth."""

    def __init__(self, minimize: Objective) -> None:
        self._unit = _unit(minimize)
        self._states = 0

    def __call__(self, step: Step) -> None:
        if step.kind == "bound":
            note(f"bound   no solution has fewer than {plural(step.bound, self._unit)}")
        elif step.kind == "found":
            note(f"found   {' '.join(step.chain)}")
        else:
            self._states += 1
            if self._states <= MAX_TRACED_STATES:
                chain = "  " * len(step.chain) + (" ".join(step.chain) or "(start)")
                note(f"expand  {chain:<36}  f={step.bound}  needs {step.missing}")
            elif self._states == MAX_TRACED_STATES + 1:
                note(f"...     states after the first {MAX_TRACED_STATES} are not shown")


def _unit(minimize: Objective) -> str:
    return "word" if minimize == "words" else "character"


def _verdict(result: SolveResult, minimize: Objective) -> str:
    if result.status == "unsolvable":
        return f"No solution: {result.reason}."
    stopped = f"Stopped: {result.reason}." if result.reason else "Out of time. Raise --timeout."
    if not result.solution:
        return f"No solution found. {stopped}"
    size = f"{plural(len(result.solution), 'word')}, {result.characters} characters"
    if result.optimal:
        unsettled = result.method == "auto" and not result.ties_settled
        caveat = ", with no time to settle ties" if unsettled else ""
        return f"{size}: proved the fewest {_unit(minimize)}s{caveat}."
    if not result.gap and result.status == "solved":
        return f"{size}: not called optimal, since --top-k gives up the proof."
    floor = plural(result.lower_bound or 0, _unit(minimize))
    unproved = f"{size}: not proved. The lower bound is {floor}, a gap of {result.gap}."
    if result.status == "timeout":
        return f"{unproved} {stopped}"
    return f"{unproved} ({result.reason}.)" if result.reason else unproved


def _certificate(result: SolveResult) -> str:
    if result.certified is None:
        return "There was no time to certify this. Raise --timeout."
    if not result.solution:
        return (
            f"A second search {'confirms' if result.certified else 'disputes'} that there is none."
        )
    return (
        "CP-SAT confirms the optimum."
        if result.certified
        else "CP-SAT shows that this is not the optimum."
    )
