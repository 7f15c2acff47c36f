import pytest

import tilewright as tw
from tilewright.rules.languages import language_of
from tilewright.rules.own_letters import OWN_LETTERS


def test_the_table_has_the_letters_of_each_languages_bags():
    found = {}
    for tiles in (tw.Rules.load(name).tiles for name in tw.Rules.presets()):
        for letter, count in zip(tiles.letters, tiles.counts, strict=True):
            if count and len(letter) == 1 and not letter.isascii():
                found.setdefault(language_of(tiles), set()).add(letter)
    assert found == {language: set(letters) for language, letters in OWN_LETTERS.items()}


@pytest.mark.parametrize(
    ("rules", "rack", "cause"),
    [
        ("classic", "ÅRSBOKE", "'Å' in the english tile set, as there is in Danish, Norwegian and Swedish"),
        ("wordfeud", "a\u030ars", "'Å'"),
        ("dutch", "SĘK", "'Ę'.* in Polish:"),
        ("french", "AÑO", "'Ñ'"),
        ("classic", "ÜBEL", "'Ü'"),
    ],
)
def test_another_languages_tile_is_not_folded_on_a_rack(rules, rack, cause):
    with pytest.raises(tw.FormatError, match=cause):
        tw.Rules.load(rules).tiles.encode_rack(rack)


@pytest.mark.parametrize(
    ("rules", "rack", "plain"),
    [("french", "ÉTÉçà", "ETECA"), ("wordfeud-spanish", "ón", "ON"), ("swedish", "ÅÉ", "ÅE")],
)
def test_a_mere_accent_is_dropped_from_a_rack(rules, rack, plain):
    tiles = tw.Rules.load(rules).tiles
    assert tiles.encode_rack(rack) == tiles.encode_rack(plain)


def test_a_rule_file_may_name_a_vowel_by_an_accented_form():
    tiles = tw.Rules.from_toml('tiles.vowels = "Å"').tiles
    assert [letter for letter, vowel in zip(tiles.letters, tiles.vowels, strict=True) if vowel] == ["A"]
