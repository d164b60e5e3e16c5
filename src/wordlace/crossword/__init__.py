"""Crosswords: grids and their slots, file formats, and engines that fill them.

The names in `__all__` are public. Every module below this one is private.
"""

from typing import TYPE_CHECKING

from wordlace._lazy import lazy_names

if TYPE_CHECKING:
    from wordlace.crossword.checking.checker import check
    from wordlace.crossword.checking.results import CheckResult, Finding, Statistics
    from wordlace.crossword.clues.definitions import Definition, define
    from wordlace.crossword.clues.language.loading import load_language_model
    from wordlace.crossword.clues.library import ClueLibrary
    from wordlace.crossword.clues.results import ClueSolveResult, Guess, ImportResult, PastClue
    from wordlace.crossword.clues.scorer import Question, Scorer
    from wordlace.crossword.clues.sheet.applying import ClueSheetResult, apply_clue_sheet
    from wordlace.crossword.clues.sheet.writing import write_clue_sheet
    from wordlace.crossword.counting import FillCountResult, count_fills
    from wordlace.crossword.designing.designer import Design, DesignResult, design
    from wordlace.crossword.downloading import DownloadResult, download_words
    from wordlace.crossword.exporting import export
    from wordlace.crossword.filling import Fill, FillResult, fill, list_fills
    from wordlace.crossword.formats.files import (
        parse_crossword,
        read_crossword,
        render_crossword,
        write_crossword,
    )
    from wordlace.crossword.grid import Bar, Cell, Grid, Slot
    from wordlace.crossword.pins import pin_answer
    from wordlace.crossword.problem import Problem
    from wordlace.crossword.puzzle import Crossword
    from wordlace.crossword.suggesting import Candidate, Suggestions, suggest
    from wordlace.crossword.wordlists import load_words, register_words

__all__ = [
    "Bar",
    "Candidate",
    "Cell",
    "CheckResult",
    "ClueLibrary",
    "ClueSheetResult",
    "ClueSolveResult",
    "Crossword",
    "Definition",
    "Design",
    "DesignResult",
    "DownloadResult",
    "Fill",
    "FillCountResult",
    "FillResult",
    "Finding",
    "Grid",
    "Guess",
    "ImportResult",
    "PastClue",
    "Problem",
    "Question",
    "Scorer",
    "Slot",
    "Statistics",
    "Suggestions",
    "apply_clue_sheet",
    "check",
    "count_fills",
    "define",
    "design",
    "download_words",
    "export",
    "fill",
    "list_fills",
    "load_language_model",
    "load_words",
    "parse_crossword",
    "pin_answer",
    "read_crossword",
    "register_words",
    "render_crossword",
    "suggest",
    "write_clue_sheet",
    "write_crossword",
]

_EXPORTS = {
    "checking.checker": ["check"],
    "checking.results": ["CheckResult", "Finding", "Statistics"],
    "clues.library": ["ClueLibrary"],
    "clues.language.loading": ["load_language_model"],
    "clues.scorer": ["Question", "Scorer"],
    "clues.results": ["ClueSolveResult", "Guess", "ImportResult", "PastClue"],
    "clues.sheet.applying": ["ClueSheetResult", "apply_clue_sheet"],
    "clues.sheet.writing": ["write_clue_sheet"],
    "clues.definitions": ["Definition", "define"],
    "counting": ["FillCountResult", "count_fills"],
    "designing.designer": ["Design", "DesignResult", "design"],
    "downloading": ["DownloadResult", "download_words"],
    "exporting": ["export"],
    "filling": ["Fill", "FillResult", "fill", "list_fills"],
    "formats.files": ["parse_crossword", "read_crossword", "render_crossword", "write_crossword"],
    "grid": ["Bar", "Cell", "Grid", "Slot"],
    "pins": ["pin_answer"],
    "problem": ["Problem"],
    "puzzle": ["Crossword"],
    "suggesting": ["Candidate", "Suggestions", "suggest"],
    "wordlists": ["load_words", "register_words"],
}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _EXPORTS)
