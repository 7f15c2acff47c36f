"""Rule files within the size limit that are written to take all the time or memory."""

import tomllib

import pytest

from tilewright import Rules, TilewrightError

MILLION = 1_000_000
BEFORE_PARSING = {
    "dotted key": "a." * 20_000 + "a = 1",
    "quoted parts": "\"a\" . 'b' ." * 2000 + "a = 1",
    "dotted table": "[" + "a." * 2000 + "a]\n" + "".join(f"k{key} = 1\n" for key in range(2000)),
    "dotted key inline": "x = {" + "a." * 20_000 + "a = 1}",
    "after a quote in a comment": '# """\n' + "a." * 20_000 + 'a = 1 # """',
    "after a hash in a string": 'x = {b = \'#\', c = "\\"#", ' + "a." * 20_000 + "a = 1}",
    "after extra quotes": "x = {b = '''a'''', c = \"\"\"a\"\"\"\", " + "a." * 20_000 + "a = 1}",
    "array": "x = [" + "1," * MILLION + "]",
    "tables": "[[x]]\n" * 500_000,
    "empty lines": "\n" * MILLION + "x = 1",
    "comments": "#\n" * MILLION,
    "string": 'name = "' + '\\"' * MILLION,
    "number": "format = 0x" + "f" * 40_000,
}
AFTER_PARSING = {
    "arrays in arrays": "x = " + "[" * 40_000,
    "tables in tables": "x = " + "{a=" * 10_000,
    "deep value": "name = " + "{a.a.a.a.a.a.a.a.a=" * 200 + "1" + "}" * 200,
    "long key": "'" + "k" * 40_000 + "' = 1",
    "tiles": "tiles.set = '" + "A 1/1 " * 8000 + "'",
    "spellings": "[tiles.spellings]\n"
    + "".join(f"{chr(code)} = '{chr(code + 1) * 4}'\n" for code in range(65, 90)),
    "rows": "board.rows = '''" + "..\n" * 15_000 + "'''",
}


def refusal(text):
    with pytest.raises(TilewrightError) as caught:
        Rules.from_toml(text)
    return str(caught.value)


@pytest.mark.parametrize("kind", BEFORE_PARSING)
def test_what_would_keep_the_parser_long_never_reaches_it(kind, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    assert "limit of 50,000" in (message := refusal(BEFORE_PARSING[kind])) or "too long" in message


@pytest.mark.parametrize("kind", AFTER_PARSING)
def test_the_rest_gets_a_short_message(kind):
    assert len(refusal(AFTER_PARSING[kind])) < 400


def test_a_file_that_the_rules_name_is_bounded_too(tmp_path):
    (tmp_path / "tiles.csv").write_text("A,1,1,1\n" * 100_000)
    (tmp_path / "rules.toml").write_text('tiles.file = "tiles.csv"')
    with pytest.raises(TilewrightError, match=r"tiles\.csv is larger than the limit"):
        Rules.load(tmp_path / "rules.toml")


def test_long_comments_and_dots_in_text_are_no_threat():
    rows = ["." * 25] * 25
    rules = Rules.from_toml(f"# {'a.' * MILLION}\nname = 'a.b.c.d.e.f.g.h.i.j.k.l'\nboard.rows = {rows}")
    assert rules.layout.rows == tuple(rows)
