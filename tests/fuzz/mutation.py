"""Small random changes to bytes: blind ones for binary formats, and ones that keep text nearly right."""

import re

NUMBERS = [
    *(b"%d" % number for number in (*range(-1, 11), 15, 25, 26, 63, 64, 99, 100, 101, 127, 255, 256, 1000)),
    *(b"%d" % (2**bits + step) for bits in (15, 16, 31, 32, 63, 64) for step in (-1, 0)),
    *(text.encode() for text in ("-0", "+5", "007", "1.5", "1e999", "NaN", "-Infinity", "²", "٣", "1_0")),
    b"9" * 400,
    b"9" * 5000,
]
ODDITIES = [
    *(
        character.encode()
        for character in "\0\t\n\r\x0b\x1b\x1c \"#'()*+,-./:;<=>?[\\]^{|}\x85\xa0\u2028\ufeff"
    ),
    *(
        text.encode()
        for text in ("ß", "İ", "ı", "ŉ", "ǅ", "ﬃ", "ς", "É", "e\u0301", "·", "①", "字", "🙂", "\ufffe")
    ),
    *(
        b"null",
        b"true",
        b"[]",
        b"{}",
        b'""',
        b"[[1]]",
        b"\\ud800",
        b"\\u0000",
        b"[CH]",
        b"[ch]",
        b"?????????",
    ),
    *(
        b"\xff\xfe",
        b"\xfe\xff",
        b"\xed\xa0\x80",
        b"\xc3",
        b"\x1f\x8b\x08",
        b"[" * 1200,
        b"A" * 70,
        b" " * 3000,
    ),
]
_TOKEN = re.compile(rb"[A-Za-z\x80-\xff]+|[0-9]+|\S")
_NUMBER = re.compile(rb"-?[0-9]+")
_JSON_VALUE = re.compile(rb'"[^"\n]*"|\[[^][]*\]|\{[^{}]*\}')
_MOST_ADDED = 1 << 16
_HEAD = 400  # Of a long file, the part that says most.


def _span(data, chance, pattern=None):
    """A match of `pattern` near a random place, or else a few random bytes."""
    start = chance.randrange(len(data) + 1)
    if found := pattern and (pattern.search(data, start) or pattern.search(data)):
        return found.span()
    return start, min(len(data), start + chance.choice((0, 1, 1, 2, 4, 7, 30)))


def _put(data, span, new):
    return data[: span[0]] + new + data[span[1] :]


def flip_bit(data, chance, other):
    at = chance.randrange(len(data))
    return _put(data, (at, at + 1), bytes([data[at] ^ 1 << chance.randrange(8)]))


def overwrite(data, chance, other):
    size = chance.choice((1, 1, 2, 4))
    at = chance.randrange(len(data)) // size * size
    number = chance.choice((0, -1, chance.randrange(64), 1 << 8 * size - 1, chance.getrandbits(32)))
    return _put(data, (at, at + size), (number % 256**size).to_bytes(size, "little"))


def copy_within(data, chance, other):
    """One node of a graph over another, if they are of this size."""
    size = chance.choice((4, 7))
    source, target = (len(data) - size * chance.randint(0, len(data) // size) for _ in range(2))
    return _put(data, (target, target + size), data[source : source + size])


def cut(data, chance, other):
    return (
        data[: chance.randrange(len(data))] if chance.random() < 0.3 else _put(data, _span(data, chance), b"")
    )


def splice(data, chance, other):
    return _put(data, _span(data, chance), other[slice(*_span(other, chance))])


def repeat(data, chance, other):
    span = _span(data, chance, chance.choice((None, _TOKEN)))
    return _put(data, span, data[slice(*span)] * chance.choice((2, 2, 3, 10, 300)))


def swap_token(data, chance, other):
    pattern = chance.choice((_TOKEN, _TOKEN, _JSON_VALUE))
    return _put(data, _span(data, chance, pattern), other[slice(*_span(other, chance, pattern))])


def swap_number(data, chance, other):
    return _put(data, _span(data, chance, _NUMBER), chance.choice(NUMBERS))


def add_oddity(data, chance, other):
    pattern = chance.choice((None, None, _TOKEN, _JSON_VALUE))
    return _put(data, _span(data, chance, pattern), chance.choice(ODDITIES))


def swap_letter(data, chance, other):
    at = chance.randrange(len(data))
    return _put(data, (at, at + 1), bytes([chance.choice(b"AESTQZaest?.#dqDQ")]))


def move_line(data, chance, other):
    lines = data.split(b"\n")
    at = chance.randrange(len(lines))
    lines[at : at + chance.randint(0, 1)] = chance.choices(other.split(b"\n"), k=chance.randint(0, 2))
    return b"\n".join(lines)


BINARY = (flip_bit, flip_bit, overwrite, overwrite, copy_within, copy_within, cut, splice)
TEXT = (flip_bit, cut, splice, repeat, move_line, *(swap_token, swap_number, add_oddity, swap_letter) * 2)


def mutate(data, chance, changes, others):
    """`data` after one to four of `changes`, which may borrow from any of `others`."""
    if len(data) > 4 * _HEAD and chance.random() < 0.7:
        return mutate(data[:_HEAD], chance, changes, others) + data[_HEAD:]
    for _ in range(chance.choice((1, 1, 1, 2, 2, 4))):
        data = chance.choice(changes)(data or b" ", chance, chance.choice(others))[: len(data) + _MOST_ADDED]
    return data
