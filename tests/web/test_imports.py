"""What Import finds in a file or in pasted text."""

import gzip

import pytest

from tests.web.serving import GCG, MIDDLE, ok, refused

CGP = f"{MIDDLE} lex english; bb 35;"
POLISH = MIDDLE.replace("AAGLNOS", "AĄŁŚŻ")


def found(api, content, **query):
    return tuple(ok(api.post("import", content=content, params=query)).values())


@pytest.mark.parametrize(
    "content",
    [
        f"cgp {CGP}",
        f"Game of 01/02/2024 with Jo\n\n“{CGP}”\nMy move.",
        f"See https://example.org/a/b/c/d, or this: `{CGP}`",
        "Jo wrote:\n> " + CGP.replace(" ", "\n> "),
        f"# {MIDDLE}\n{CGP}\n# checked;",
        CGP.replace(" ", "\xa0"),
        f"{CGP}\r\n".encode("utf-16"),
        gzip.compress(CGP.encode(), mtime=0),
    ],
    ids=["prefix", "date", "sentence", "mail", "comments", "no-break", "utf-16", "gzip"],
)
def test_a_cgp_is_picked_out(api, content):
    assert found(api, content) == ("cgp", CGP, [])


def test_the_first_of_several_positions_is_taken_and_that_is_said(api):
    assert found(api, f"{MIDDLE}\n{CGP}") == ("cgp", MIDDLE, ["there are 2 positions, and this is the first"])


def test_a_file_that_is_not_unicode_is_read_by_the_tiles_in_use(api):
    assert found(api, POLISH.encode("cp1250"), rules="polish") == ("cgp", POLISH, [])


def test_games_and_links_are_told_from_positions(api):
    for game in GCG + f"#note {MIDDLE}", "Jo vs Kit\nAEINRST 8G AT 4":
        assert found(api, game) == ("record", None, [])
    for end in "line=1_8G+%28A%29T*2_pass&at=2", "line=1_pass_AEI/", "layout=T../.D./...", "layout=.D.&you=1":
        link, stop = f"#/analyse?rules=wwf&{end}", "" if end.endswith(".") else "."
        for text in (
            "{}",
            "<{}>",
            "See {}" + stop,
            "[My game]({}), if you like",
            "“{}”",
            "Is it {}?",
            "**{}**",
        ):
            assert found(api, text.format(f"http://localhost/{link}")) == ("link", link, [])


def test_a_broken_cgp_is_left_for_its_reader_and_other_text_is_refused(api):
    board = MIDDLE.split()[0]
    assert found(api, f"Today\n{board} AB") == ("cgp", f"{board} AB", [])
    assert "holds no position" in refused(api.post("import", content="See you on 01/02/2024"))
    assert "nothing to import" in refused(api.post("import", content=" \n"))
