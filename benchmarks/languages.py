"""How often a word list's language is told rightly, on samples of Debian's lists."""

import json
import math
from collections import Counter
from itertools import pairwise, product
from pathlib import Path
from random import Random

from benchmarks.harness import options
from benchmarks.soak import DEBIAN_LISTS
from tilewright import files
from tilewright.rules.languages import ENGLISH, LANGUAGES
from tilewright.words import resemblance
from tilewright.words.resemblance import LETTERS, MOST_COST, plain
from tilewright.words.stored import BUNDLED

CODES = "en fr de es ca pl nb nl sv da it pt fi tr sl ro"
SIZES = (30, 1000)
SAMPLES = 20


def cost(count: float, total: float) -> int:
    return min(MOST_COST, round(-4 * math.log(count / total)))


def fitted(words: list[str]) -> dict[str, object]:
    words = [word for word in words if word.replace("·", "").isalpha() and plain(word).isascii()]
    text = f" {' '.join(words)} "
    pairs, letters = Counter(pairwise(plain(text))), Counter(plain(text))
    rows = [
        "".join(chr(ord("0") + cost(pairs[one, two] + 0.5, letters[one] + 14)) for two in LETTERS)
        for one in LETTERS
    ]
    accents = {
        char: cost(count, letters[plain(char) or "l"])
        for char, count in sorted(Counter(text).items())
        if not char.isascii() and count >= 20
    }
    return {"pairs": rows, "accents": accents}


def fit() -> None:
    """From the commonest words of each language in Robyn Speer's package wordfreq."""
    from wordfreq import top_n_list

    table = {
        name: fitted(top_n_list(code, 30_000)) for name, code in zip(LANGUAGES, CODES.split(), strict=True)
    }
    table["german"]["accents"]["ß"] = 12  # The package spells it ss.
    table["romanian"]["accents"] |= {"ş": 8, "ţ": 10}  # Older lists have cedillas for the commas.
    lines = (f"{json.dumps(name)}: {json.dumps(own, ensure_ascii=False)}" for name, own in table.items())
    resemblance.TABLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dict"), metavar="FOLDER")
    parser.add_argument("--fit", action="store_true", help="first write the table again; needs wordfreq")
    arguments = parser.parse_args()
    if arguments.fit:
        fit()
    print(
        f"Of {SAMPLES} samples: doubted under their own tiles; under English ones, doubted and named rightly"
    )
    for language in LANGUAGES:
        path = BUNDLED.get(language) or arguments.dictionaries / DEBIAN_LISTS.get(language, language)
        if not path.is_file():
            continue
        words, chance, cells = files.read_text(path, 1 << 28).split(), Random(0), []
        other = "french" if language == ENGLISH else ENGLISH
        for size, is_folded in product(SIZES, (False, True)):
            samples = [chance.sample(words, size) for _ in range(SAMPLES)]
            samples = [[plain(word.lower()) for word in each] if is_folded else each for each in samples]
            found = list(map(resemblance.resemblance, samples))
            false = sum(language in unlike for _, unlike in found)
            named = [best if other in unlike else None for best, unlike in found]
            kind = f"{size} {'folded' if is_folded else 'words'}"
            cells.append(f"{kind}: {false:2} {SAMPLES - named.count(None):2} {named.count(language):2}")
        print(f"{language:11}", *cells, sep="  ", flush=True)


if __name__ == "__main__":
    main()
