"""Making the file of meanings: `python -m tilewright.words.wordnet /usr/share/wordnet`.

The folder holds the database of WordNet 3.0, as Debian's `wordnet-base` installs it.
"""

import io
import re
import sys
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

from tilewright import files
from tilewright.words import meanings, stored

_PARTS = {"noun": "n.", "verb": "v.", "adj": "adj.", "adv": "adv."}
_TAGGED = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_RUDE = {"06717170", "06718862", "07124340"}
"""The usages "disparagement", "ethnic slur" and "obscenity", whose senses are left out."""
_MEASURES = ("23", "28")
"""The lexicographer files of quantities and times."""
_LONGEST_GLOSS = 100
_SHORTEST_COMPOUND = 7
"""Shorter ones run together into other words, as "be at" does."""

Glosses = dict[str, dict[str, str]]
"""By word, then by part of speech, the most used part first."""


def entries(folder: Path, words: Collection[str]) -> dict[str, list[str]]:
    """The senses of those `words` that have any, and of the words that they are forms of. In lower case."""
    glosses = _glosses(folder)
    found = {word: _own_senses(glosses[word]) for word in words if word in glosses}
    for form, base, part, name, is_irregular in _forms(folder, glosses):
        if form not in words or form == base:
            continue
        if name == "comparative" and not is_irregular and f"{form[:-1]}st" not in words:
            continue  # An INITIALER is someone who initials.
        senses, sense = found.setdefault(form, []), f"{_PARTS[part]}={base.upper()} {name}"
        is_news = part == "verb" or part not in glosses.get(form, ())
        if is_irregular and is_news and not any("=" in each for each in senses):
            senses.insert(1, sense)  # SAW is a tool, and then the past of SEE.
        elif form not in glosses and not any(f"={base.upper()} " in each for each in senses):
            senses.append(sense)
        found.setdefault(base, _own_senses(glosses[base]))
    return found


def pack(found: dict[str, list[str]]) -> bytes:
    """The same bytes each time."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = meanings.FORMAT
        for prefix, group in groupby(sorted(found), lambda word: word[: meanings.PREFIX]):
            text = "".join("\t".join([word.upper(), *found[word]]) + "\n" for word in group)
            archive.writestr(zipfile.ZipInfo(prefix.upper()), text, zipfile.ZIP_DEFLATED, 9)
    return content.getvalue()


def _own_senses(glosses: dict[str, str]) -> list[str]:
    return [f"{_PARTS[part]} {gloss}" for part, gloss in glosses.items()]


def _rows(path: Path) -> Iterator[str]:
    """The licence at the head of a file is indented."""
    return (line for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))


def _glosses(folder: Path) -> Glosses:
    """Each word's commonest sense as each part of speech. Names and abbreviations have capitals."""
    plain: Glosses = defaultdict(dict)
    joined: Glosses = defaultdict(dict)
    for part in _PARTS:
        synsets = {line[:8]: line for line in _rows(folder / f"data.{part}")}
        for line in _rows(folder / f"index.{part}"):
            lemma, _, count, *rest = line.split()
            senses = (_gloss(synsets[offset], lemma) for offset in rest[-int(count) :])
            if not (gloss := next(filter(None, senses), None)):
                continue
            if lemma.isalpha():
                plain[lemma][part] = gloss
            elif re.fullmatch("[a-z]+-[a-z]+" if part != "noun" else "[a-z]{3,}[-_][a-z]{3,}", lemma):
                word = re.sub("[-_]", "", lemma)
                if len(word) >= _SHORTEST_COMPOUND:
                    joined[word].setdefault(part, gloss)
    uses = Counter[tuple[str, str]]()
    for line in _rows(folder / "cntlist.rev"):
        lemma, _, rest_of_key = line.partition("%")
        uses[lemma, _TAGGED[rest_of_key[0]]] += int(line.split()[-1])
    ranked = {
        word: dict(sorted(parts.items(), key=lambda item: -uses[word, item[0]]))
        for word, parts in (joined | plain).items()
    }
    return dict(sorted(ranked.items(), key=lambda item: -sum(uses[item[0], part] for part in item[1])))


def _gloss(synset: str, lemma: str) -> str | None:
    head, _, text = synset.partition(" | ")
    fields = head.split()
    members = [member.partition("(")[0] for member in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
    if lemma not in members or _RUDE.intersection(re.findall(r";u (\d+)", head)):
        return None
    is_number = any(member.isdigit() for member in members) and re.fullmatch("[ivxlcdm]+", lemma)
    is_terse = len(lemma) <= 2 or not re.search("[aeiouy]", lemma)
    if is_number or (is_terse and fields[1] in _MEASURES and lemma != members[0]):
        return None  # LI is no word for 51, nor MM for a millimetre.
    clauses = [clause.strip(" :,") for clause in text.partition('"')[0].replace("`", "'").split(";")]
    gloss = next((each for each in clauses if not re.fullmatch(r"(\(.*\))?", each)), "")
    if gloss.count("(") > gloss.count(")"):  # The semicolon was within brackets.
        gloss = gloss.rpartition("(")[0].strip() or text.partition(")")[2].partition(";")[0].strip()
    if len(gloss) > _LONGEST_GLOSS:
        gloss = re.sub(r" \([^()]*\)", "", gloss)
    if len(gloss) > _LONGEST_GLOSS:
        gloss = gloss[:_LONGEST_GLOSS].rpartition(" ")[0].rstrip(",:") + "..."
    return gloss.replace("=", "equals") or None


def _forms(folder: Path, glosses: Glosses) -> Iterator[tuple[str, str, str, str, bool]]:
    """Each form, with its base, the part of speech, the form's name and whether WordNet lists it."""
    listed: dict[tuple[str, str], list[str]] = defaultdict(list)
    for part in _PARTS:
        for form, *bases in map(str.split, _rows(folder / f"{part}.exc")):
            for base in bases:
                listed[base, part].append(form)
    for base, parts in glosses.items():
        for part in parts:
            names = {form: _name_of(form, part) for form in listed[base, part]}
            for form, name in names.items():
                yield form, base, part, name, True
            for form, name in _regular_forms(base, part) if len(base) > 1 else ():
                # HOPPING is listed, so HOPING is no form of HOP; nor is CUTED of CUT, which has CUTTING.
                is_doubled = f"{base}{base[-1]}ing" in names and not base.endswith(("l", "s"))
                if (
                    part == "noun"
                    or form.endswith("s")
                    or not (is_doubled or _is_replaced(name, names, base))
                ):
                    yield form, base, part, name, False


def _is_replaced(name: str, listed: dict[str, str], base: str) -> bool:
    """TRAVELLED leaves room for TRAVELED, but SAW none for SEED."""
    return any(other == name and not form.startswith(base) for form, other in listed.items()) or (
        len(base) <= 3 and name in listed.values()
    )


def _name_of(form: str, part: str) -> str:
    if part == "verb":
        is_present = form.endswith(("es", "is", "has")) or form in ("am", "are")
        return "-ing form" if form.endswith("ing") else "form" if is_present else "past"
    return "plural" if part == "noun" else "superlative" if form.endswith("st") else "comparative"


def _regular_forms(base: str, part: str) -> Iterator[tuple[str, str]]:
    has_y = re.search("[^aeiou]y$", base)
    stem = f"{base[:-1]}i" if has_y else base.removesuffix("e")
    if part in ("noun", "verb"):
        name = "plural" if part == "noun" else "-s form"
        if has_y or base.endswith(("s", "x", "z", "ch", "sh", "o")):
            yield f"{stem}es", name
        if not base.endswith(("s", "x", "z", "sh")):
            yield f"{base}s", name
    if part == "noun" and base.endswith("man"):
        yield f"{base[:-3]}men", "plural"
    if part == "verb":
        yield f"{stem}ed", "past"
        yield f"{base if base.endswith(('ee', 'oe', 'ye')) else base.removesuffix('e')}ing", "-ing form"
        if re.search("[^e]e$", base):
            yield f"{base}ing", "-ing form"
    if part == "adj":
        yield f"{stem}er", "comparative"
        yield f"{stem}est", "superlative"


def main(folder: str) -> None:
    words = set(files.read_text(stored.BUNDLED[stored.DEFAULT], encoding="utf-8").split())
    found = entries(Path(folder), words)
    files.write_atomically(meanings.PATH, pack(found))
    print(f"{meanings.PATH.name}: {meanings.PATH.stat().st_size:,} bytes")
    everyday = set(files.read_text(stored.BUNDLED["english-d0"], encoding="utf-8").split())
    groups = {
        "all": words,
        "of up to 8 letters": {word for word in words if len(word) <= 8},
        "of d0": everyday,
    }
    for name, group in groups.items():
        count = len(group & found.keys())
        print(f"words {name}: {count:,} of {len(group):,}, {count / len(group):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
