"""What a British design starts from: a blank or partly drawn grid, and the lattices that fit it."""

from collections import Counter
from itertools import pairwise

from wordlace.crossword.designing.british.entries import Cells, Commitments
from wordlace.crossword.designing.british.lattice import BLOCK, OPEN, SPECIAL, Lattice, lattices
from wordlace.crossword.designing.freeform.canvas import flood
from wordlace.crossword.designing.lattice_rules import MIN_LENGTH, checking_fault
from wordlace.crossword.designing.request import ImpossibleError, Request
from wordlace.crossword.designing.symmetry import partner
from wordlace.crossword.grid import Cell, Grid
from wordlace.errors import InputError
from wordlace.words.spelling import normalize

DEFAULT_SIDE, MAX_SIDE = 15, 35

# A drawing with this share of a lattice's own blocks is a whole pattern, so adding one changes it.
_WHOLE_PATTERN_SHARE = 0.8
# In the units of a pattern's cost: more than any matter of taste, and less than a broken rule.
_CHANGE_COST = 2.0


class Start:
    """The user's grid, or a blank one. Raises InputError if no lattice meets the request."""

    def __init__(self, request: Request) -> None:
        height, width = request.size or (DEFAULT_SIDE, DEFAULT_SIDE)
        self.grid = grid = request.grid or Grid([OPEN * width] * height)
        _check_grid(grid)
        self._symmetry = request.symmetry
        self.draft = [_mark(cell, request.words.keep_accents) for _, cell in grid.items()]
        self._blocks = {cell for cell, mark in enumerate(self.draft) if mark == BLOCK}
        texts = {self.text(cells): cells for cells in self.slots(grid)}
        self.finished = {
            text: cells
            for text, cells in texts.items()
            if OPEN not in text and len(text) >= MIN_LENGTH
        }
        """The entries that are already written in."""
        choices = {each: self._commitments(each) for each in self._lattices()}
        self.fixed = {lattice: marks for lattice, marks in choices.items() if marks is not None}
        """For each lattice that fits, the cells that must stay as they are."""
        self._is_whole = any(
            len(each.blocks & self._blocks) >= _WHOLE_PATTERN_SHARE * len(each.blocks)
            for each in choices
        )
        if not self.fixed and not self.is_legal():
            raise InputError(
                "the drawn letters fit no lattice with this symmetry. Keep entries to alternate "
                "rows and columns, or choose another symmetry or style."
            )
        if self._is_whole:  # Any other lattice would be a new pattern.
            misfits = {each: len(each.blocks - self._blocks) for each in self.fixed}
            least = min(misfits.values(), default=0)
            self.fixed = {each: x for each, x in self.fixed.items() if misfits[each] == least}
        if request.max_blocks is not None:
            self._keep_lattices_within(request.max_blocks)

    def text(self, cells: Cells) -> str:
        """What is drawn in some cells."""
        return "".join(self.draft[cell] for cell in cells)

    def slots(self, grid: Grid) -> list[Cells]:
        """A grid's slots, as cells of a draft."""
        return [tuple(r * grid.width + c for r, c in slot.cells) for slot in grid.slots]

    def block_costs(self) -> dict[int, float]:
        """What a block in each cell costs, so that annealing keeps to the drawing."""
        added = dict.fromkeys(range(len(self.draft)), _CHANGE_COST) if self._is_whole else {}
        return added | dict.fromkeys(self._blocks, -_CHANGE_COST)

    def changes(self, draft: list[str]) -> int:
        """The drawn blocks that a draft lacks and, if the pattern was whole, those that it adds."""
        blocks = {cell for cell, mark in enumerate(draft) if mark == BLOCK}
        return len(self._blocks ^ blocks if self._is_whole else self._blocks - blocks)

    def is_legal(self) -> bool:
        """Whether the drawing, as it stands, is a British grid, even if of no regular lattice."""
        grid, slots = self.grid, self.slots(self.grid)
        uses = Counter(cell for slot in slots for cell in slot)
        checks = [[uses[cell] == 2 for cell in slot] for slot in slots]
        white = sum(1 << r * (grid.width + 1) + c for (r, c), x in grid.items() if not x.is_wall)
        return (
            1 in uses.values()
            and not any(len(each) < MIN_LENGTH or checking_fault(each) for each in checks)
            and flood(white & -white, white, grid.width + 1) == white
            and not white & white >> 1 & white >> grid.width + 1 & white >> grid.width + 2
            and all(
                cell.is_wall == grid[partner(at, grid.height, grid.width, self._symmetry)].is_wall
                for at, cell in grid.items()
            )
        )

    def grid_of(self, draft: list[str]) -> Grid:
        """The user's grid, with a draft's blocks and letters."""
        changes = {}
        for (at, cell), old, new in zip(self.grid.items(), self.draft, draft, strict=True):
            if new != old:
                letters = "" if new == OPEN else new
                white = Cell(letters=letters, circled=cell.circled)
                changes[at] = Cell("block") if new == BLOCK else white
        return self.grid.with_cells(changes)

    def _lattices(self) -> list[Lattice]:
        """The regular lattices, and the drawing's own if it has one."""
        height, width = self.grid.height, self.grid.width
        found = list(lattices(height, width, self._symmetry))
        rows = sorted({cells[0][0] for name, cells in self.grid.slots if name.endswith("A")})
        columns = sorted({cells[0][1] for name, cells in self.grid.slots if name.endswith("D")})
        gaps = {after - line for lines in (rows, columns) for line, after in pairwise(lines)}
        own = Lattice(height, width, tuple(rows), tuple(columns), self._symmetry)
        is_symmetric = {own.partners[cell] for cell in own.blocks} == own.blocks
        return [*found, own] if rows and columns and gaps <= {2, 3} and is_symmetric else found

    def _commitments(self, lattice: Lattice) -> dict[int, str] | None:
        """The lattice's blocks, and all that is drawn but blocks. None if these conflict."""
        fixed, kept = Commitments(lattice, dict.fromkeys(lattice.blocks, BLOCK)), {}
        for index, (at, cell) in enumerate(self.grid.items()):
            if cell not in (Cell(), Cell("block")) or at in self.grid.shaded:
                kept[index] = self.draft[index]
        fits = fixed.commit(kept) and all(fixed.place(*each) for each in self.finished.items())
        return fixed.marks if fits else None

    def _keep_lattices_within(self, max_blocks: int) -> None:
        fewest = min((len(lattice.blocks) for lattice in self.fixed), default=len(self._blocks))
        if max_blocks < fewest:
            raise InputError(f"this lattice has at least {fewest} blocks. Raise the limit on them.")
        self.fixed = {each: x for each, x in self.fixed.items() if len(each.blocks) <= max_blocks}


def _check_grid(grid: Grid) -> None:
    if min(grid.height, grid.width) < MIN_LENGTH:
        raise ImpossibleError(
            f"entries of {MIN_LENGTH} or more letters cannot cross in a grid of "
            f"{grid.width}x{grid.height}. Give at least {MIN_LENGTH} rows and columns"
        )
    if max(grid.height, grid.width) > MAX_SIDE:
        raise InputError(f"a British design has at most {MAX_SIDE} rows and columns.")
    if grid.bars or any(cell.kind == "outside" for _, cell in grid.items()):
        raise InputError(
            "the British style lays blocks in a whole grid, so it takes no bars and no * cells. "
            "Take them out, or fill the grid as it is."
        )


def _mark(cell: Cell, keep_accents: bool | str) -> str:
    if cell.is_wall:
        return BLOCK
    letters = normalize(cell.letters, keep_accents)
    return letters if len(letters) == 1 else SPECIAL if letters or cell.allowed else OPEN
