import pytest

from tests.game.samples import cgp, invented_words
from tilewright import FormatError, Position, Rules

ROWS = ["." * 15] * 7 + ["......HANDY....", "..........E....", "..........w...."] + ["." * 15] * 5
COLUMNS = "ABCDEFGHIJKLMNO"
EXPECTED = cgp({8: "6HANDY4", 9: "10E4", 10: "10w4"})


def lines(write):
    return "\n".join(write(row, number) for number, row in enumerate(ROWS, 1)) + "\n"


def cells(row, empty=""):
    return [empty if cell == "." else cell for cell in row]


PLAIN = lines(lambda row, _: row)
BORDER = "  +" + "-" * 30 + "+\n"
STYLES = {
    "plain": PLAIN,
    "spaced": lines(lambda row, _: "  " + " ".join(row) + " "),
    "dashes": PLAIN.replace(".", "-"),
    "underscores": lines(lambda row, _: " ".join(cells(row, "_"))),
    "middle dots": PLAIN.replace(".", "·"),
    "ellipses": PLAIN.replace("...", "…"),
    "spaces, trimmed": lines(lambda row, _: row.replace(".", " ").rstrip()),
    "double spaced": PLAIN.replace("\n", "\r\n\r\n"),
    "title and comments": "\ufeffMy game, 3 Jan.\n\n"
    + PLAIN.replace("\n", "\n# a note\n", 1)
    + "Ann to move\n",
    "a title as long as a row": "Saturdayevening\n" + PLAIN,
    "numbered": f"   {' '.join(COLUMNS)}\n"
    + lines(lambda row, number: f"{number:2} {' '.join(row)} {number}"),
    "numbered as a list": lines(lambda row, number: f"{number}. {row}"),
    "boxed": BORDER + lines(lambda row, number: f"{number:2}|{' '.join(cells(row, ' '))} | note") + BORDER,
    "boxed tightly": lines(lambda row, _: f"|{row.replace('.', ' ')}|"),
    "fenced": f"```\n{PLAIN}```\n",
    "csv": lines(lambda row, _: ",".join(cells(row))),
    "csv with labels": f";{';'.join(COLUMNS)}\n"
    + lines(lambda row, number: ";".join([str(number), *cells(row)])),
    "csv with quotes": lines(lambda row, _: ",".join(f'"{cell}"' for cell in cells(row))),
    "tabs": lines(lambda row, _: "\t".join(cells(row))),
    "markdown": f"| |{'|'.join(COLUMNS)}|\n{'|---' * 16}|\n"
    + lines(lambda row, number: f"|{number}|{'|'.join(cells(row, ' '))}|"),
    "named premiums": lines(lambda row, _: " ".join(["TW", *row[1:]])),
}


@pytest.mark.parametrize("style", STYLES)
def test_boards_as_people_type_them(style):
    assert Position.from_grid(STYLES[style]).to_cgp() == EXPECTED


def test_a_board_all_in_lower_case_has_no_blanks():
    assert Position.from_grid(PLAIN.lower()).to_cgp() == EXPECTED.upper()


def test_the_rack_and_scores_may_be_typed_too():
    text = f"rack: aeilmoo\n{PLAIN}Score: 120-95\n"
    assert (Position.from_grid(text).rack, Position.from_grid(text).scores) == ("AEILMOO", (120, 95))
    assert Position.from_grid(text, rack="Q").rack == "Q"


@pytest.mark.parametrize("row", [". . . . . . CH A ll . . . . . .", "......[CH]A[ll]......"])
def test_long_tiles_take_one_square(row):
    text = "\n".join([*ROWS[:7], row, *ROWS[:7]])
    position = Position.from_grid(text, rules="spanish", lexicon=invented_words(Rules.load("spanish").tiles))
    assert position.to_cgp().split("/")[7] == "6[CH]A[ll]6"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("Y.", "Y"), r"row 8 \(line 8\) has 14 squares"),
        (PLAIN[1:], r"row 1 \(line 1\) has 14 squares"),
        (STYLES["csv"].replace(",\n", "\n"), "row 1 .* 14 squares"),
        (PLAIN[16:], "14 rows"),
        (PLAIN + ROWS[0], "16 rows"),
        (PLAIN.replace("w", "?"), "K10 .* lower-case"),
        (PLAIN.replace("w", "%"), r"K10 \(line 10\) has '%'"),
        (PLAIN + "Scores: lots", "line 16"),
        ("", "0 rows"),
    ],
)
def test_a_mistyped_board_is_refused_with_the_place(text, cause):
    with pytest.raises(FormatError, match=cause):
        Position.from_grid(text)


EMPTY_ROWS = ("." * 15 + "\n") * 15


@pytest.mark.parametrize("line", ["Game against Bob", "Tiles left: 45", "Points to remember", "Bag: 80"])
@pytest.mark.parametrize("is_above", [True, False])
def test_no_line_is_dropped_in_silence(line, is_above):
    with pytest.warns(UserWarning, match=f"line {1 if is_above else 16} \\('{line}'\\) is not understood"):
        assert Position.from_grid(f"{line}\n{EMPTY_ROWS}" if is_above else EMPTY_ROWS + line) == Position()


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("1.127 - 972", (1127, 972)),
        ("972/1 127", (972, 1127)),
        ("120,105", (120, 105)),
        ("120 to 95", (120, 95)),
        ("−5/3/120", (-5, 3, 120)),
    ],
)
def test_scores_as_people_write_them(text, scores):
    assert Position.from_grid(f"{EMPTY_ROWS}Score: {text}").scores == scores


def test_scores_that_may_have_thousands_are_refused():
    with pytest.raises(FormatError, match="line 16 may have thousands"):
        Position.from_grid(f"{EMPTY_ROWS}Scores: 1,127,972")


def test_a_spreadsheets_title_and_empty_lines_are_no_rows():
    rows, padding = [",".join("." * 15)] * 15, "," * 14
    with pytest.warns(UserWarning, match="line 1 .* is not understood"):
        assert Position.from_grid("\n".join([f"Board{padding}", padding, *rows, padding])) == Position()
