import csv
import gzip
import io
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright.errors import FormatError, LimitError
from tilewright.rules.ruleset import Rules
from tilewright.words import installed, list_reader, word_list
from tilewright.words.lexicon import Lexicon, report_of
from tilewright.words.trie import Trie
from tilewright.words.word_list import describe_skipped

CLEAN = "café\ncat\ndog\n"
pytestmark = pytest.mark.filterwarnings("ignore:.*list.txt")


def read(path, tiles=None, **settings):
    """The words, and for each warning the setting that it offers."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        words = " ".join(Lexicon.load(path, tiles, **settings))
    notices = [warning.message.args[0] for warning in caught]
    notices = [notice for notice in notices if notice.kind != "list_language"]
    assert all(
        notice.startswith(str(path)) and "--" not in notice.removeprefix(str(path)) for notice in notices
    )
    return words, {notice.fields["setting"]: notice.fields["value"] for notice in notices}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "list.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n"),
        CLEAN.replace("\n", "\u00a0\n"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-32"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.encode("latin-1"),
        gzip.compress(CLEAN.encode("utf-16"), mtime=0),
        "# licence\n\n  café\n// more\ncat\n\ufeffdog",
        "café#\ncat+\ndog$*\n",
        "120 café\n7 cat\n3. dog\n",
        "café,cat,dog",
        "- café\n- cat\n- dog\n",
        "1,café\n2,cat\n3,dog\n",
        "café:\ncat:\ndog:\n",
        "# pets\ncafé; cat; dog;\n",
        '"café",,\n"cat",,\n,,\n"dog",,\n',
    ],
)
def test_lists_as_people_save_them(saved, content):
    path = saved(content)
    assert list(Trie.from_file(path)) == ["café", "cat", "dog"]
    lexicon = Lexicon.load(path)
    assert (list(lexicon), lexicon.skipped) == (["CAFE", "CAT", "DOG"], {})


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Club Words (2019). 3 words.\n\nAA\nCAT\nDOG\n", 1),
        ("Club Words (2019). 3 words.\n\nAA\tlava\nCAT\ta feline\nDOG\ta canine\n", 1),
        ("CLUB WORDS\n\nAA lava\nCAT a feline\nDOG a canine\n", 1),
        ("a short list\n\naa\ncat\ndog\n", 1),
        ("My words\naa\ncat\ndog\n", 1),
        ("Words, second edition\nMade in May\n\naa\ncat\ndog\n", 2),
        ("sep=;\nword;definition\n\naa;lava\ncat;a feline\ndog;\n", 2),
        ("AA rough lava\nCAT\nDOG\n", 0),
        ("AA rough lava\n\nCAT a feline\nDOG a canine\n", 0),
        ("DOG a canine\n\nAA rough lava\n\nCAT a feline\n", 0),
        ("dog\ta canine\n\naa\trough lava\ncat\n", 0),
        ("aa\n\ncat\ndog\n", 0),
        ("cat a pet\n\naa\ndog\n", 0),
        ("AA rough lava [n -S]\n\nCAT\nDOG\n", 0),
        ("DOG a canine\n\nAA rough lava\nCAT a feline\n", 0),
        ("aa,rough lava\n\ncat\ndog\n", 0),
        ("CLUB NIGHT\n\nAA\nCAT\nDOG\n", 1),
        ("Club Night\n\nAa\nCat\nDog\n", 1),
        ("Club words\n\nSecond edition\n\naa\ncat\ndog\n", 2),
        ("Mina ord\naa\ncat\ndog\n", 1),
        ("Our club list, 2026\n\nCat\ta pet\naa\ndog\n", 1),
        ("Our club list\n\nCat a pet\n\naa\ndog\n", 1),
        ("Cat a pet\naa\ndog\n", 0),
        ("Cat\ta pet\n\naa\ndog\n", 0),
        ("CAT a list of pets\nAA lava\nDOG a canine\n", 0),
        ("DOG A CANINE\n\nAA ROUGH LAVA\nCAT A FELINE\n", 0),
        ("Word\naa\ncat\ndog\n", 1),
        ("word,length\naa,2\ncat,3\ndog,3\n", 1),
        ("Wort;Bedeutung\nAa;Lava\nCat;Katze\nDog;Hund\n", 1),
        ("sana;pituus\naa;2\ncat;3\ndog;3\n", 1),
        ("rank,word\n1,aa\n2,cat\n3,dog\n", 1),
        ("Entries,,More\nword,definition,length\naa,lava,2\ncat,a pet,3\ndog,a pet,3\n", 2),
    ],
)
def test_a_title_is_told_from_a_word_with_a_definition(saved, text, titles):
    words, offered = read(path := saved(text))
    assert words == "AA CAT DOG"
    assert Lexicon.load(path).skipped == ({"title line": titles} if titles else {})
    assert not titles or "skip_lines" in offered


def test_a_trie_warns_of_a_skipped_title(saved):
    with pytest.warns(UserWarning, match="list.txt: line 1, 'My words', was skipped .* skip_lines=0"):
        assert list(Trie.from_file(saved("My words\n\ncat\n"))) == ["cat"]
    assert list(Trie.from_file(saved("My words\n\ncat\n"), skip_lines=0)) == ["cat", "my"]


@pytest.mark.parametrize(
    ("content", "words", "offered", "other_words"),
    [
        ("cat,dog,bird\nfish,cow,hen\n", "BIRD CAT COW DOG FISH HEN", {"definitions": True}, "CAT FISH"),
        ("AA AB AD AE\nAH AI AL AM\n", "AA AB AD AE AH AI AL AM", {"definitions": True}, "AA AH"),
        ("cat dog\nemu ant\n", "CAT EMU", {"definitions": False}, "ANT CAT DOG EMU"),
        ("ZA\tQI#\nXU\tJO\n", "XU ZA", {"definitions": False}, "JO QI XU ZA"),
        ("cat;noun;pet\ndog;noun;pet\n", "CAT DOG", {"definitions": False}, "CAT DOG NOUN PET"),
        ("ant\nbee\ncat dog\n", "ANT BEE CAT", {"definitions": False}, "ANT BEE CAT DOG"),
        ("Word\ncat\ndog\n", "CAT DOG", {"skip_lines": 0}, "CAT DOG WORD"),
        ("word\ncat\ndog\n", "CAT DOG WORD", {"skip_lines": 1}, "CAT DOG"),
        ("# ours\nAnimals\ncat\ndog\n", "ANIMALS CAT DOG", {"skip_lines": 2}, "CAT DOG"),
        ("Szó;A magyarázat\ncat;a pet\n", "CAT SZO", {"skip_lines": 1}, "CAT"),
        ("pets a to z\ncat\ndog\n", "CAT DOG PETS", {"skip_lines": 1}, "CAT DOG"),
        ("Our club list, 2026\n\nCat\ta pet\nact\n", "ACT CAT", {"skip_lines": 0}, "ACT CAT OUR"),
        ("kot\nźle\nsęk\n".encode("cp1250"), "KOT SEK YLE", {"encoding": "cp1250"}, "KOT SEK ZLE"),
    ],
)
def test_a_doubt_is_named_with_the_setting_that_settles_it(saved, content, words, offered, other_words):
    path = saved(content)
    assert read(path) == (words, offered)
    assert read(path, **offered) == (other_words, {})


@pytest.mark.parametrize(
    "text",
    [
        "aa\ncat\nword\n",
        "a\n\naa\nab\n",
        "he\n\ncat\n",
        "AA rough lava\nCAT feline\nWORD term\n",
        "cat a pet\ndog a pet\n",
        "cat,a pet\nword,meaning\nzoo,a park\n",
        "cat,3\ntotal,5\nword,4\n",
        "CAT\ta pet\nAA\nDOG\n",
    ],
)
def test_a_plain_list_raises_no_doubt_and_loses_no_word(saved, text):
    firsts = sorted(line.replace(",", " ").split()[0].upper() for line in text.split("\n") if line)
    assert read(saved(text)) == (" ".join(firsts), {})


def test_a_total_at_the_foot_of_a_table_is_pointed_out(saved):
    with pytest.warns(UserWarning, match="line 3, 'Total,,6', .* If it is a total"):
        assert "total" in Lexicon.load(saved("cat,a pet,3\ndog,a pet,3\nTotal,,6\n"))


@pytest.mark.parametrize(
    ("preset", "encoding", "words"),
    [
        ("polish", "cp1250", "KOT SĘK ŹLE"),
        ("polish", "cp1250", "KOT MĄKA"),
        ("polish", "iso8859-2", "KOT SĘK ŻAL"),
        ("slovene", "cp1250", "ČAJ ŠOLA ŽABA"),
        ("turkish", "cp1254", "AĞAÇ ŞU"),
        ("german", "cp1252", "BÄR ÜBEL"),
        ("norwegian", "latin-1", "BLÅ ØL"),
        ("catalan", "cp1252", "COL·LEGI PLAÇA"),
    ],
)
def test_the_tiles_choose_the_code_page(saved, preset, encoding, words):
    assert read(saved(words.lower().replace(" ", "\n").encode(encoding)), preset) == (words, {})


def test_a_cyrillic_tile_set_chooses_its_code_page(saved):
    rules = Rules.from_toml('[tiles]\nset = "Д 2/1, А 2/1"')
    assert read(saved("да\nад\n".encode("cp1251")), rules) == ("ДА АД", {})


@pytest.mark.parametrize(("preset", "words"), [("polish", "KOT MĄKA ŹLE"), ("slovene", "ČAJ ŠOLA ŽABA")])
def test_the_code_page_of_older_unix_systems_is_named_where_it_reads_otherwise(saved, preset, words):
    path = saved(words.lower().replace(" ", "\n").encode("iso8859-2"))
    assert read(path, preset)[1] == {"encoding": "iso8859-2"}
    assert read(path, preset, encoding="iso8859-2") == (words, {})


def test_code_pages_that_fit_alike_are_a_doubt(saved):
    path, rules = saved("дд\n".encode("cp1251")), Rules.from_toml('tiles.set = "Д 2/1, Ф 2/1, Б 2/1"')
    assert read(path, rules) == ("ДД", {"encoding": "koi8-r"})
    assert read(path, rules, encoding="cp1251") == ("ДД", {})


def test_a_code_page_that_the_language_does_not_use_is_asked_for(saved):
    path = saved("kot\nźle\nmąka\n".encode("cp852"))
    assert "encoding" in read(path, "polish")[1]
    assert read(path, "polish", encoding="cp852") == ("KOT MĄKA ŹLE", {})


def test_settings_hold_when_a_list_is_read_again_for_other_tiles(saved):
    lexicon = Lexicon.load(
        saved("x\nsęk źle\n".encode("iso8859-2")), encoding="latin2", definitions=False, skip_lines=np.int8(1)
    )
    assert list(Lexicon.load(lexicon, "polish")) == ["SĘK", "ŹLE"]


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("english", {"encoding": "utf-8"}, "no text file"),
        (["cat"], {"skip_lines": 0}, "no text file"),
        (None, {"encoding": "klingon"}, "no encoding 'klingon'"),
        (None, {"encoding": "ascii"}, "not valid ASCII"),
        (None, {"definitions": "no"}, "True, False or None"),
        (None, {"skip_lines": -1}, "at least 0"),
        (None, {"skip_lines": 9}, "has no words"),
    ],
)
def test_a_setting_that_cannot_apply_is_refused(saved, source, settings, cause):
    with pytest.raises(FormatError, match=cause):
        Lexicon.load(source or saved(CLEAN), **settings)


@pytest.mark.parametrize("separator", [" | ", "|", " - ", " – ", ": ", " = ", ", ", " ; ", "\t"])
def test_a_separator_is_no_part_of_the_definition(saved, separator):
    lexicon = Lexicon.load(saved(f"cat{separator}a pet\ndog{separator}a pet\n"))
    assert (list(lexicon), lexicon.definition("cat")) == (["CAT", "DOG"], "a pet")


def test_a_phrase_in_a_table_is_not_cut_to_its_first_word(saved):
    lexicon = Lexicon.load(saved("cat,a pet\ndog,a pet\nice cream,a sweet\n"))
    assert (list(lexicon), dict(lexicon.skipped)) == (["CAT", "DOG"], {"characters outside the tile set": 1})


MEANINGS = st.dictionaries(
    st.text("ABCD", min_size=1, max_size=4), st.text('ab "\n,;|#', max_size=9).map("{}z".format), min_size=1
)


@settings(max_examples=40)
@given(
    meanings=MEANINGS,
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_spreadsheet_writes_is_read_and_written_again(tmp_path, meanings, delimiter, quoting):
    def meanings_in(name):
        lexicon = Lexicon.load(tmp_path / name, **{} if name.endswith("lexicon") else {"definitions": True})
        return {word: lexicon.definition(word) for word in lexicon}

    csv.writer(table := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(meanings.items())
    (tmp_path / "in.csv").write_bytes(table.getvalue().encode())
    expected = {word: " ".join(text.split()) for word, text in meanings.items()}
    assert meanings_in("in.csv") == expected
    for name in "out.txt", "out.lexicon":
        Lexicon.load(tmp_path / "in.csv", definitions=True).save(tmp_path / name)
        assert meanings_in(name) == expected


def test_the_report_has_examples_of_all_that_was_changed(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    text = "Meine Wörter\n\nbär\nStraße\ncafé\nCAFE\nU-Bahn\nb?r\n" + "".join(f"x{n}\n" for n in range(9))
    report = report_of(installed.add_list(text.encode("utf-16"), "de.txt", tiles=Rules.load("german").tiles))
    assert (report.encoding, report.respelled) == ("utf-16", 2)
    assert report.respelled_examples == {"Straße": "STRASSE", "café": "CAFE"}
    assert report.skipped_examples == {
        "title line": ["Meine Wörter"],
        "characters outside the tile set": ["U-Bahn", "b?r", "x0", "x1", "x2"],
        "duplicate": ["CAFE"],
    }
    assert read("de") == ("BÄR CAFE STRASSE", {})


def test_definitions(saved):
    text = "BLORP  to   wobble, noisily [v -ED]\nCÔTE\ta coast\nCÔTÉ\ta side\n"
    text += 'ZIB,"a ""small"" one, or two"\nAA\n'
    lexicon = Lexicon.load(saved(text))
    assert lexicon.definition("blorp") == "to wobble, noisily [v -ED]"
    assert lexicon.definition("cote") == "a coast / a side"
    assert lexicon.definition("Zib") == 'a "small" one, or two'
    assert [lexicon.definition(word) for word in ("aa", "dog", "", "b?")] == [None] * 4


def test_skipped_entries_are_counted_by_reason(saved):
    path = saved("Some words\n\ncat\nCAT\ncat\nit's a contraction\nx-ray\nb?t\ndog\n")
    lexicon = Lexicon.load(path)
    assert list(lexicon) == ["CAT", "DOG"]
    assert describe_skipped(lexicon.skipped) == (
        "skipped 6 entries (title line: 1, characters outside the tile set: 3, duplicate: 2)"
    )
    assert list(Trie.from_file(path)) == ["b?t", "cat", "dog", "it's", "x-ray"]
    assert describe_skipped({}) == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_batches_split_no_word_and_drop_no_line(saved, monkeypatch, encoding):
    monkeypatch.setattr(list_reader, "_BATCH", 50)
    words = [f"é{first}{second}" for first in "abcdefgh" for second in "abcdefgh"]
    text = "".join(f"{word} Number {number}\r\n\r\n" for number, word in enumerate(words))
    lexicon = Lexicon.load(saved(text.encode(encoding)))
    assert [lexicon.definition(word) for word in words] == [f"Number {number}" for number in range(64)]
    assert (len(lexicon), lexicon.skipped) == (64, {})


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        ("", FormatError, "has no words"),
        ("слово\nдело\n", FormatError, "outside the tile set: 2"),
        (CLEAN.encode("utf-16-le"), FormatError, "UTF-16"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], FormatError, "damaged gzip"),
        ("definition,word\na feline,cat\n", FormatError, "second column"),
        ("length,definition,word\n3,a feline,cat\n", FormatError, "column 3"),
        ("word,definition,length\n", FormatError, "no words.*title line"),
        ("cat\n" + "a" * 65, LimitError, "limit of 64 tiles: AAAA"),
        ("cat " * 10_000, LimitError, "one word on each line"),
        ("cat," * 200_000, LimitError, "one word on each line"),
    ],
    ids=range(10),
)
def test_refusals_name_the_file_and_the_cause(saved, content, error, cause):
    with pytest.raises(error, match=f"list.txt.*{cause}"):
        Lexicon.load(saved(content))


def test_limits_on_words_and_size(saved, monkeypatch):
    assert "A" * 64 in Lexicon.load(saved("a" * 64))
    monkeypatch.setattr(word_list, "MOST_WORDS", 3)
    assert len(Lexicon.load(saved("ab\nac\nad\n"))) == 3
    with pytest.raises(LimitError, match="limit of 3 words"):
        Lexicon.load(saved("ab\nac\nad\nae\n"))
    with pytest.raises(LimitError, match="limit of 3 words"):
        Lexicon.from_words(["ab", "ac", "ad", "ae"])
    path = saved("")
    with path.open("wb") as file:
        file.truncate(word_list.MOST_BYTES + 1)
    with pytest.raises(LimitError, match="256 MB"):
        Lexicon.load(path)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("batch_bytes", [40, 1000])
def test_a_quoted_definition_may_span_lines(monkeypatch, line_end, separator, batch_bytes):
    monkeypatch.setattr(list_reader, "_BATCH", batch_bytes)
    text = 'word,definition\nant,insect\ncat,"a ""feline""\n\nthat purrs"\n"dog","a\ncanine"\nemu,bird'
    data = text.replace("\n", line_end).replace(",", separator).encode()
    batches = list(list_reader.read_batches(data, "list"))
    assert [word for batch in batches for word in batch.words] == ["ant", "cat", "dog", "emu"]
    definitions = [pair for batch in batches for pair in batch.definitions]
    assert definitions[1:3] == [("cat", 'a "feline" that purrs'), ("dog", "a canine")]


def test_a_quote_left_open_swallows_no_word(saved):
    assert read(saved('cat,"a feline\ndog,"a canine"\nemu,bird\n'))[0] == "CAT DOG EMU"


@pytest.mark.parametrize("headings", ["mot,définition", "ord,förklaring", "Hakusana,Homonymia"])
def test_headings_in_other_languages(saved, headings):
    assert read(saved(f"{headings}\ncat,a pet\ndog,a pet\n")) == ("CAT DOG", {"skip_lines": 0})


def test_a_heading_amid_the_words_is_not_read_in_silence(tmp_path):
    path, lines = tmp_path / "mots.txt", ["aa", "ah", "ai", "an", "Mots de 3 lettres", "ace", "ado"]
    path.write_text("\n".join(lines))
    with pytest.warns(UserWarning, match="line 5, 'Mots de 3 lettres', was read as the word Mots"):
        assert "MOTS" in Lexicon.load(path)
    path.write_text("\n".join(lines).replace("Mots", "# Mots"))
    assert len(Lexicon.load(path)) == 6
