import gzip

import pytest

from tilewright.errors import FormatError, LimitError
from tilewright.words import word_list
from tilewright.words.lexicon import Lexicon
from tilewright.words.trie import Trie
from tilewright.words.word_list import describe_skipped, read_word_list

CLEAN = "café\ncat\ndog\n"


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
        "# pets\ncafé; cat; dog;\n",
        '"café",,\n"cat",,\n,,\n"dog",,\n',
    ],
)
def test_lists_as_people_save_them(saved, content):
    path = saved(content)
    assert read_word_list(path) == word_list.WordList(["café", "cat", "dog"], [], {})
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
    ],
)
def test_a_title_is_told_from_a_word_with_a_definition(saved, text, titles):
    read = read_word_list(saved(text))
    assert sorted(read.words) == ["aa", "cat", "dog"]
    assert read.skipped == ({"title line": titles} if titles else {})


def test_a_trie_warns_of_a_skipped_title(saved):
    with pytest.warns(UserWarning, match=r"list.txt: skipped 1 entry \(title line: 1\)"):
        assert list(Trie.from_file(saved("My words\n\ncat\n"))) == ["cat"]


def test_definitions(saved):
    text = "BLORP  to   wobble, noisily [v -ED]\nCÔTE\ta coast\nCÔTÉ\ta side\n"
    text += 'ZIB,"a ""small"" one, or two"\nAA\n'
    lexicon = Lexicon.load(saved(text))
    assert lexicon.definition("blorp") == "to wobble, noisily [v -ED]"
    assert lexicon.definition("cote") == "a coast / a side"
    assert lexicon.definition("Zib") == 'a "small" one, or two'
    assert [lexicon.definition(word) for word in ("aa", "dog", "", "b?")] == [None] * 4
    assert read_word_list(saved(text)).definitions[1] == ("côte", "a coast")


def test_skipped_entries_are_counted_by_reason(saved):
    path = saved("Some words\n\ncat\nCAT\ncat\nit's a contraction\nx-ray\nb?t\ndog\n")
    lexicon = Lexicon.load(path)
    assert list(lexicon) == ["CAT", "DOG"]
    assert describe_skipped(lexicon.skipped) == (
        "skipped 6 entries (title line: 1, characters outside the tile set: 3, duplicate: 2)"
    )
    assert read_word_list(path).words == ["cat", "it's", "x-ray", "b?t", "dog"]
    assert describe_skipped({}) == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_batches_split_no_word_and_drop_no_line(saved, monkeypatch, encoding):
    monkeypatch.setattr(word_list, "_BATCH_BYTES", 50)
    words = [f"é{first}{second}" for first in "abcdefgh" for second in "abcdefgh"]
    text = "".join(f"{word} Number {number}\r\n\r\n" for number, word in enumerate(words))
    read = read_word_list(saved(text.encode(encoding)))
    assert (read.words, len(read.definitions), read.skipped) == (words, 64, {})


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        ("", FormatError, "has no words"),
        ("слово\nдело\n", FormatError, "outside the tile set: 2"),
        (CLEAN.encode("utf-16-le"), FormatError, "UTF-16"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], FormatError, "damaged gzip"),
        ("definition,word\na feline,cat\n", FormatError, "second column"),
        ("cat\n" + "a" * 65, LimitError, "limit of 64 tiles: AAAA"),
        ("cat " * 10_000, LimitError, "one word on each line"),
        ("cat," * 200_000, LimitError, "one word on each line"),
    ],
    ids=range(8),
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
def test_a_quoted_definition_may_span_lines(saved, monkeypatch, line_end, separator, batch_bytes):
    monkeypatch.setattr(word_list, "_BATCH_BYTES", batch_bytes)
    text = 'word,definition\nant,insect\ncat,"a ""feline""\n\nthat purrs"\n"dog","a\ncanine"\nemu,bird'
    found = read_word_list(saved(text.replace("\n", line_end).replace(",", separator)))
    assert found.words == ["ant", "cat", "dog", "emu"]
    assert found.definitions[1:3] == [("cat", 'a "feline" that purrs'), ("dog", "a canine")]


def test_a_quote_left_open_swallows_no_word(saved):
    assert read_word_list(saved('cat,"a feline\ndog,"a canine"\nemu,bird\n')).words == ["cat", "dog", "emu"]
