"""A crossword that has every feature of the model."""

from wordlace.crossword import Cell, Crossword, Grid

_ROWS = Grid(["HOTWATER", "A#######", "T#######"]).with_cells(
    {(1, 0): Cell(letters="A", circled=True)}
)
EVERYTHING = Crossword(
    Grid(
        _ROWS.rows,
        bars=[(0, 2, "A")],
        shaded=[(0, 2)],
        given=[(0, 0)],
        alternatives={(0, 2): ["P"]},
        right_to_left=True,
    ),
    {"1D": "Cap, or {*not bold*}"},
    "All sorts",
    "A. Setter",
    "© 2026",
    "Mind the bar",
    editor="E. Ditor",
    publisher="The Paper",
    date="2026-01-05",
    links={"1A": ["2A"]},
    enumerations={"1A": "3,5", "1D": "3"},
    show_enumerations=True,
).with_markup({"1A": "{/Trouble/} <b>on tap"})
