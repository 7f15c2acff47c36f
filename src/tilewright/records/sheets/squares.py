"""From the lines of a score sheet to those of a record, in which every play has its square."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tilewright.errors import FormatError, TilewrightError
from tilewright.game.bridge import is_mirrored
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.records.gcg import TURN_KINDS, Entry, Line
from tilewright.records.sheets.phrases import POINTS, STAR
from tilewright.records.sheets.search import Play, Reading, Search, at_line
from tilewright.records.sheets.spots import Finder, Written
from tilewright.records.sheets.typos import Proofreader
from tilewright.records.tiles import read_rack
from tilewright.rules.layout import parse_coordinate
from tilewright.rules.tiles import face_value


def with_squares(
    lines: Sequence[Line],
    empty: State,
    nicks: Sequence[str],
    judges_words: bool,
    answers: Mapping[int, Move | str],
    warnings: list[str],
) -> list[Line]:
    """`lines` with a square for every play. Raises `AmbiguousSheetError` where several fit."""
    has_squares = any(_is_play(line) and " " in line.tiles for line in lines if isinstance(line, Entry))
    across_only = is_mirrored(empty.rules.layout) and not has_squares
    plays = list(_plays(lines, empty, nicks, judges_words, across_only, answers))
    if ending := _leftovers_like_a_play(plays, empty):
        place = plays.pop().place
        lines = [*lines[:place], ending, *lines[place + 1 :]]
    search = Search(empty, plays, _leftovers(lines, empty))
    reading, remarks = _proofread(search) if judges_words else (_reading(search), [])
    if across_only and plays and not plays[0].finder.square:
        warnings.append("the sheet has no squares, so the first word is taken to go across, and not down")
    warnings += remarks
    placed = list(lines)
    for play, spot, move in zip(plays, reading.spots, search.moves(reading), strict=True):
        score = move.score if play.entry.score is None else play.entry.score
        placed[play.place] = replace(play.entry, tiles=str(move), score=score)
        if spot.assumes_blank:
            warnings.append(
                f"line {play.entry.line}: the blank in {play} is not marked; it is read as {move}"
            )
    return [_last_points(line, empty, reading) if isinstance(line, Entry) else line for line in placed]


def _reading(search: Search) -> Reading:
    best, *rivals = search.readings()
    if rivals:
        raise search.question([best, *rivals])
    return best


def _proofread(search: Search) -> tuple[Reading, list[str]]:
    """The sheet's reading, and remarks on its words. A mistyped word is blamed before what it leads to."""
    try:
        best, *rivals = search.readings()
    except TilewrightError:
        Proofreader(search, None).check()
        raise
    proofreader = Proofreader(search, best)
    proofreader.check()
    if rivals:
        question = search.question([best, *rivals])
        proofreader.check_before_asking(question.turn)
        raise question
    return best, list(proofreader.remarks(list(search.moves(best))))


def _is_play(line: Line) -> bool:
    return isinstance(line, Entry) and line.kind == "play"


def _plays(
    lines: Sequence[Line],
    empty: State,
    nicks: Sequence[str],
    judges_words: bool,
    across_only: bool,
    answers: Mapping[int, Move | str],
) -> Iterator[Play]:
    entries = [(place, line) for place, line in enumerate(lines) if isinstance(line, Entry)]
    has_case = any(
        sum(map(str.isupper, entry.tiles.split()[-1])) > 1 for _, entry in entries if _is_play(entry)
    )
    turns = [at for at, (_, entry) in enumerate(entries) if entry.kind in TURN_KINDS]
    for turn in answers:
        if not (isinstance(turn, int) and 0 < turn <= len(turns) and _is_play(entries[turns[turn - 1]][1])):
            raise FormatError(f"there is an answer for turn {turn!r:.20}, but that is no play of this sheet")
    for turn, at in enumerate(turns, 1):
        place, entry = entries[at]
        if _is_play(entry):
            is_withdrawn = any(other.kind == "withdrawn" for _, other in entries[at + 1 : at + 2])
            is_starred, entry = entry.tiles.endswith(STAR), replace(entry, tiles=entry.tiles.rstrip(STAR))
            answer = str(answers.get(turn, "")).split()
            with at_line(entry):
                if turn in answers and not (0 < len(answer) <= 2 and parse_coordinate(answer[0])):
                    raise FormatError(f"the answer {' '.join(answer)[:40]!r} is not a square such as 8D")
                if answer:
                    entry = replace(entry, tiles=" ".join([*answer, entry.tiles.split()[-1]][:2]))
                written = Written(is_withdrawn, has_case, len(answer) == 2, judges_words, across_only)
                finder = Finder(empty, entry, written)
            yield Play(place, turn, nicks.index(entry.nick), entry, is_withdrawn, is_starred, finder)


def _leftovers(lines: Sequence[Line], empty: State) -> bytes:
    """The tiles that the sheet says were never played."""
    for line in lines:
        if isinstance(line, Entry) and line.kind in ("end_points", "end_penalty") and line.tiles:
            with at_line(line):
                return read_rack(empty.rules.tiles, line.tiles, empty.rules.rack_size)
    return b""


def _leftovers_like_a_play(plays: Sequence[Play], empty: State) -> Entry | None:
    """A last line such as `OPEG +14`, if the plays before it end the game and leave just those tiles."""
    if len(plays) < 2 or plays[-1].finder.square or plays[-1].entry.rack:
        return None
    (*_, out, last), tiles = plays, plays[-1].finder.letters
    value = face_value(empty.rules.tiles, tiles)
    written = sum(len(play.finder.letters) for play in plays)
    if last.entry.score not in (value, 2 * value) or not tiles or written < len(empty.unseen):
        return None
    try:
        reading = Search(empty, plays[:-1], tiles).readings()[0]
    except TilewrightError:
        return None
    if reading.sizes[out.seat] or sorted(reading.unplayed) != sorted(tiles):
        return None
    return replace(last.entry, nick=out.entry.nick, kind="end_points")


def _last_points(entry: Entry, empty: State, reading: Reading) -> Entry:
    """Bare points after the last turn are for the leftovers, if someone is out and they are worth that."""
    if entry.kind != POINTS:
        return entry
    points, value = entry.score or 0, face_value(empty.rules.tiles, reading.unplayed)
    if 0 in reading.sizes and abs(points) in (value, 2 * value):
        return replace(entry, kind="end_points" if points >= 0 else "end_penalty")
    if points < 0:
        raise FormatError(
            f"line {entry.line}: say what {points} is for, as in `time {points}` or `(QI) {points}`"
        )
    return replace(entry, kind="challenge_bonus")
