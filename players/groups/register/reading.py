"""Taking the names from a class list's table, and saying what is in doubt."""

from collections import Counter
from collections.abc import Iterable

from ohno_service.base.errors import InvalidInput
from players.groups.register import cells, headings, numbering, table
from players.groups.register.headings import Heading
from players.groups.register.table import Row
from players.groups.register.views import Answers, Register, RegisterDoubt, RegisterName, SkippedLine, SkipReason

MOST_NAME_COLUMNS = 4
_SHOWN = 80
# Columns are judged by this many rows from the top.
_SAMPLE = 30


def read(text: str, answers: Answers | None = None) -> Register:
    """Return the names in a pasted list, the lines that held none, and the first question that is still open."""
    answers, (rows, heading) = answers or Answers(), _table(text)
    body = {
        place: row
        for place, row in enumerate(rows)
        if not heading or (place > heading.row and row.cells != rows[heading.row].cells)
    }
    _check(answers, rows)
    sample = list(body.values())[:_SAMPLE]
    columns, are_clear = (tuple(answers.name_columns), True) if answers.name_columns else _columns(sample, heading)
    if answers.surname_first or (answers.surname_first is False and not answers.name_columns):
        *rest, final = sorted(columns)
        columns = (final, *rest) if answers.surname_first else (*rest, final)

    parts = {place: [cells.name_in(_cell(row, at)) for at in columns] for place, row in body.items()}
    found = {place: " ".join(name for name, _ in each if name) for place, each in parts.items()}
    odd = _odd_rows(body, found, len(rows[heading.row].cells) if heading else table.MAX_COLUMNS)
    left_out = {place for place in odd if odd[place]} if answers.skip_rows is None else set(answers.skip_rows)
    kept = {place: name for place, name in found.items() if name and place not in left_out}

    has_commas = len(columns) == 1 and any("," in name for name in kept.values())
    is_said = bool(heading and heading.surname_first)
    turns = has_commas if answers.surname_first is None else answers.surname_first
    if turns and len(columns) == 1:
        kept = {at: cells.turned_round(name, only_at_a_comma=not answers.surname_first) for at, name in kept.items()}
    names = {place: fitted for place, name in kept.items() if (fitted := cells.fitted(name))}

    is_cut = any(not is_all for place in kept for _, is_all in parts[place])
    # With no heading, nothing shows that the first row is no title: "Oak Tree" reads like a name.
    has_odd_rows = odd or len(names) < len(kept) or (not heading and len(rows) > 1)
    lacks_an_order = (has_commas and not is_said) or (len(columns) > 1 and not heading and not answers.name_columns)
    doubts = {
        RegisterDoubt.WHICH_COLUMNS: not answers.name_columns and (not are_clear or is_cut),
        RegisterDoubt.WHICH_ORDER: answers.surname_first is None and lacks_an_order,
        RegisterDoubt.WHICH_ROWS: answers.skip_rows is None and has_odd_rows,
    }

    def why(place: int) -> SkipReason:
        if place not in body or not found[place]:
            return SkipReason.NO_NAME if place in body else SkipReason.HEADING
        return SkipReason.LEFT_OUT if place in left_out else SkipReason.TOO_LONG

    times = Counter(name.casefold() for name in names.values())
    told = zip(names.items(), numbering.told_apart(list(names.values())), strict=True)
    return Register(
        names=tuple(RegisterName(rows[at].line, name, times[given.casefold()] > 1, at) for (at, given), name in told),
        skipped=tuple(
            SkippedLine(row.line, " ".join(" ".join(row.cells).split())[:_SHOWN], why(at), at)
            for at, row in enumerate(rows)
            if at not in names
        ),
        rows=tuple(row.cells for row in rows),
        name_columns=columns,
        surname_first=turns or columns[0] > columns[-1],
        doubt=next((doubt for doubt, is_open in doubts.items() if is_open), None),
    )


def _table(text: str) -> tuple[list[Row], Heading | None]:
    """Return the rows and the heading. Several names on the only line become a row each."""
    lines = table.lines_of(text)
    rows = table.read(lines)
    heading = headings.find(rows)
    if heading and len(rows[heading.row].cells) == 1:  # Under one heading, a comma is part of the name.
        rows = table.read(lines, "\t")
        heading = headings.find(rows)
    if len(rows) == 1 and not heading and (rows[0].filled > 2 or all(" " in cell for cell in rows[0].cells)):
        return [Row(rows[0].line, (cell,)) for cell in rows[0].cells if cell], None
    return rows, heading


def _check(answers: Answers, rows: list[Row]) -> None:
    width, columns = max((len(row.cells) for row in rows), default=1), answers.name_columns
    if columns is not None and not (0 < len(set(columns)) == len(columns) <= MOST_NAME_COLUMNS):
        raise InvalidInput(f"name_columns takes 1 to {MOST_NAME_COLUMNS} different columns.", field="name_columns")
    for name, given, count in (("name_columns", columns, width), ("skip_rows", answers.skip_rows, len(rows))):
        if any(each not in range(count) for each in given or ()):
            raise InvalidInput(f"{name} takes numbers from 0 to {count - 1}.", field=name)


def _columns(sample: list[Row], heading: Heading | None) -> tuple[tuple[int, ...], bool]:
    """Return the name columns, and whether it is clear that no others are meant."""
    width = max((len(row.cells) for row in sample), default=0)
    wordy = [at for at in range(width) if _most(cells.is_wordy(_cell(row, at)) for row in sample)]

    def has_whole_names(at: int) -> bool:
        return _most(" " in _cell(row, at) for row in sample)

    if heading and len(heading.columns) > 1:
        # Beside "First name", a column "Name" may hold the whole name.
        words = [[set(headings.key(_cell(row, at)).split()) for at in heading.columns[:2]] for row in sample]
        if _most(one <= other or other <= one for one, other in words):
            return (max(heading.columns[:2], key=has_whole_names),), False
        return heading.columns, not heading.has_rivals
    if heading:
        (at,) = heading.columns
        if wordy and at not in wordy:
            return (wordy[0],), False
        is_alone = wordy in ([], [at])
        return (at,), is_alone or (not heading.has_rivals and (heading.is_whole or has_whole_names(at)))
    columns = wordy[:1] if wordy and has_whole_names(wordy[0]) else wordy[:2]
    return tuple(columns or [0]), columns == wordy


def _odd_rows(body: dict[int, Row], found: dict[int, str], width: int) -> dict[int, bool]:
    """Return the rows that may not be a pupil's, each with whether it is better left out."""
    is_a_table = _most(row.filled > 1 for row in body.values())
    are_whole, odd = _most(" " in name for name in found.values()), {}
    for place, row in body.items():
        name = found[place]
        is_misshapen = (row.filled > 1) != is_a_table or any(row.cells[width:]) or (are_whole and " " not in name)
        is_unlike_a_name = not name or headings.is_one(name) or cells.may_hold_more(name)
        if (is_a_table and len(row.cells) == 1) or any(map(cells.marks_no_pupil, row.cells)):
            odd[place] = True
        elif row.filled == 1 and cells.may_be_a_title(name):
            odd[place] = place == 0 or " " not in name
        elif is_misshapen or is_unlike_a_name:
            odd[place] = False
    return odd


def _cell(row: Row, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""


def _most(votes: Iterable[object]) -> bool:
    """Return whether at least half of these are true."""
    counted = list(map(bool, votes))
    return 0 < len(counted) <= 2 * sum(counted)
