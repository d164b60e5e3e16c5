"""A crossword as a PDF to print or to submit, which `drawing/` lays out. It cannot be read back."""

from dataclasses import replace

from wordlace.crossword.drawing import manuscript, newspaper
from wordlace.crossword.drawing.sheet import Sheet
from wordlace.crossword.drawing.wording import answer_items, clue_items, solution_title
from wordlace.crossword.formats.print_options import PrintOptions
from wordlace.crossword.formats.svg import as_published
from wordlace.crossword.puzzle import TEXT_FIELDS, Crossword
from wordlace.errors import InputError
from wordlace.graphics.fonts import Fonts
from wordlace.graphics.paper import paper_named
from wordlace.graphics.pdf import font_warnings, pdf_document

# Enough for a clue of 100 characters in each of the 3,000 or so slots of the largest grid.
MAX_CHARACTERS = 300_000


def write(crossword: Crossword, warnings: list[str], options: PrintOptions) -> bytes:
    """Write the layout that `options` names, or else the one that shows what the crossword has."""
    texts = [*crossword.clues.values(), *crossword.enumerations.values(), options.contact or ""]
    texts += [getattr(crossword, name) for name in TEXT_FIELDS]
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise InputError(f"a PDF holds up to {MAX_CHARACTERS:,} characters of text. Shorten it.")
    crossword, paper, fonts = as_published(crossword), paper_named(options.paper), Fonts()
    blank, has_clues = crossword.without_letters(), any(crossword.clues.values())
    has_letters = blank.grid != crossword.grid
    layout = options.layout or ("solution" if has_letters and not has_clues else "puzzle")
    if layout == "puzzle":
        sheet = Sheet(blank, paper, newspaper.MARGIN, fonts.measure)
        clues = clue_items(crossword) if has_clues else []
        pages = newspaper.newspaper_pages(sheet, crossword.title, clues, is_solved=False)
    elif layout == "solution":
        sheet = Sheet(replace(crossword, notes=""), paper, newspaper.MARGIN, fonts.measure)
        answers = answer_items(crossword) if has_letters else []
        pages = newspaper.newspaper_pages(sheet, solution_title(crossword), answers, is_solved=True)
    else:
        sheet = Sheet(crossword, paper, manuscript.MARGIN, fonts.measure)
        pages = manuscript.manuscript_pages(sheet, options.contact or "")
    title = crossword.title or "Crossword"
    data = pdf_document(sheet.finish(pages), paper, fonts, title, crossword.author)
    warnings += _gaps(crossword, layout) + font_warnings(fonts)
    return data


def _gaps(crossword: Crossword, layout: str) -> list[str]:
    """Warnings about what the layout should show, and the crossword lacks."""
    grid, gaps = crossword.grid, []
    if layout != "puzzle" and not all(grid[at].letters for _, cells in grid.slots for at in cells):
        gaps.append(f"the grid is not full, so the {layout} has empty cells")
    unclued = [item.name for item in clue_items(crossword) if not item.spans]
    if unclued and (layout == "manuscript" or (layout == "puzzle" and crossword.clues)):
        gaps.append(f"clues are missing: {len(unclued):,}, starting with {unclued[0]}")
    return gaps
