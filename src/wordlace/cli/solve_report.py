"""Formats a SolveResult and a search's trace for the terminal, and as JSON."""

from wordlace.boxed.problem import Objective
from wordlace.boxed.search.tracker import Step
from wordlace.boxed.solving import SolveResult
from wordlace.cli.boards import Job
from wordlace.cli.output import emit, in_terminal, note, plural

# A few screens of output. For a longer trace, use the `trace` callback in Python.
MAX_TRACED_STATES = 200

_KEYS = (
    "status solution optimal ties_settled lower_bound gap certified characters rare reason "
    "playable method expanded seconds"
)


def result_fields(result: SolveResult) -> dict[str, object]:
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
    note(_summary(result, minimize))
    if result.method != "auto":
        states = plural(result.expanded, "state")
        note(f"{result.method} expanded {states} in {result.seconds:.3f} s.")
    if certify:
        note(_certification_note(result))
    if result.rare:
        all_accepted = set(chain) <= set(job.puzzle.accepted)
        advice = "" if all_accepted else " If the game refuses a word, --exclude it."
        note(f"{rare_label}: {', '.join(result.rare)}.{advice}")
    reference = job.puzzle.reference or ()
    if unlisted := [word for word in chain if word not in job.words and word not in reference]:
        note(f"Used as you asked, but not in the word list: {', '.join(unlisted)}.")
    if reference:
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


def _summary(result: SolveResult, minimize: Objective) -> str:
    if result.status == "unsolvable":
        return f"No solution: {result.reason}."
    stopped = f"Stopped: {result.reason}." if result.reason else "Out of time. Raise --timeout."
    if not result.solution:
        return f"No solution found. {stopped}"
    size = f"{plural(len(result.solution), 'word')}, {result.characters} characters"
    if result.optimal:
        unsettled = result.method == "auto" and not result.ties_settled
        caveat = ", with no time to break ties" if unsettled else ""
        return f"{size}: proved the fewest {_unit(minimize)}s{caveat}."
    if not result.gap and result.status == "solved":
        return f"{size}: not called optimal, since --top-k gives up the proof."
    bound = plural(result.lower_bound or 0, _unit(minimize))
    unproved = f"{size}: not proved. The lower bound is {bound}, a gap of {result.gap}."
    if result.status == "timeout":
        return f"{unproved} {stopped}"
    return f"{unproved} ({result.reason}.)" if result.reason else unproved


def _certification_note(result: SolveResult) -> str:
    if result.certified is None:
        return "There was no time to certify this. Raise --timeout."
    if not result.solution:
        verb = "confirms" if result.certified else "disputes"
        return f"A second search {verb} that there is none."
    if result.certified:
        return "CP-SAT confirms the optimum."
    return "CP-SAT shows that this is not the optimum."
