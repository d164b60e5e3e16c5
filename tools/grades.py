"""Read the model-labelled grades in labels/: lines such as `A: ice cream, no idea`."""

from pathlib import Path


def read_grades(path: Path, known: str) -> dict[str, str]:
    """Map each lower-case word or phrase to its grade, one of the `known` letters."""
    grades: dict[str, str] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if not line or line.startswith("#"):
            continue
        grade, _, texts = line.partition(": ")
        if grade not in set(known):
            raise ValueError(f"{path}:{number}: expected one of the grades {known}, and a colon")
        grades |= dict.fromkeys(texts.split(", "), grade)
    return grades
