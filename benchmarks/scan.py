"""How well pictures are read: drawn boards in unseen fonts and styles, and labelled screenshots."""

import io
import json
import statistics
import sys
import warnings
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.harness import options, run_process
from tilewright import PictureError, Position, Rules, read_picture
from tilewright.scan.drawn import fonts
from tilewright.scan.drawn.games import Example, any_position, example, shuffled

APPS = {"woogles": "classic"}


def saved(picture: Image.Image, kind: str = "PNG", **settings: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, compress_level=1, **settings)
    return file.getvalue()


def halved(data: bytes) -> bytes:
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    return saved(picture.resize((picture.width // 2, picture.height // 2), Image.Resampling.LANCZOS))


def as_jpeg(data: bytes) -> bytes:
    return saved(Image.open(io.BytesIO(data)).convert("RGB"), "JPEG", quality=60)


def judge(
    name: str, data: bytes, board: list, premiums: list[str], rack: list[str], rules: str, scores=None
) -> Counter:
    """Count what is right, and say what is not. Premiums under tiles do not count."""
    squares = [(row, column) for row in range(len(board)) for column in range(len(board[0]))]
    tally = Counter(pictures=1, squares=len(squares))
    try:
        reading = read_picture(data)
    except PictureError as error:
        print(f"  {name}: {error}")
        return tally + Counter(refused=1, wrong=len(squares))
    read, layout = reading.draft.board, reading.rules.layout.rows
    if (len(read), len(read[0])) != (len(board), len(board[0])):
        print(f"  {name}: read with {len(read)} rows")
        return tally + Counter(wrong=len(squares), silent=len(squares))
    wrong = {}
    for row, column in squares:
        # A premium is kept apart from the tile that has the same letter.
        truth = board[row][column] or f"({premiums[row][column]})"
        if truth != (found := read[row][column] or f"({layout[row][column]})"):
            wrong[row, column] = f"{truth} as {found}"
    silent = wrong.keys() - set(reading.doubtful)
    kinds = {notice.kind for notice in reading.notices}
    is_rack_right = sorted(reading.rack) == sorted(rack)
    is_rack_doubted = "picture_rack" in kinds or any(doubt.kind == "rack" for doubt in reading.doubts)
    is_game_right = reading.rules.name == rules
    if wrong or not is_rack_right:
        print(
            f"  {name}: {dict(list(wrong.items())[:6])}, {len(silent)} in silence; "
            f"rack {''.join(sorted(rack))} as {''.join(sorted(reading.rack))}"
        )
    tally.update(
        wrong=len(wrong),
        silent=len(silent),
        boards=not wrong,
        exact=not wrong and is_rack_right,
        silent_racks=not (is_rack_right or is_rack_doubted),
        doubts=len(reading.doubts),
        undoubted=not reading.doubts,
        games=is_game_right,
        silent_games=not (is_game_right or "picture_rules" in kinds),
        shown=reading.shown_scores is not None,
        owned=reading.scores is not None and reading.shown_scores is not None,
    )
    if scores:
        tally["wrong_scores"] = reading.scores not in (None, scores) or sorted(
            reading.shown_scores or scores
        ) != sorted(scores)
    return tally


def report(title: str, tally: Counter) -> None:
    print(
        f"{title}: {tally['exact']} of {tally['pictures']} exact, {tally['boards']} but for the rack, "
        f"{tally['refused']} refused; {1 - tally['wrong'] / tally['squares']:.3%} of squares\n"
        f"  wrong in silence: {tally['silent']} squares, {tally['silent_racks']} racks, "
        f"{tally['silent_games']} games; game right in {tally['games']}\n"
        f"  {tally['doubts'] / tally['pictures']:.2f} doubts a picture, none in {tally['undoubted']}; "
        f"scores read in {tally['shown']}, with their owner in {tally['owned']}"
        + f", wrong in {tally['wrong_scores']}"
        * ("wrong_scores" in tally),
        flush=True,
    )


def drawn_board(seed: int, families: fonts.Families) -> tuple[Position, Example]:
    """Half are English games, and half any preset. Wordfeud's board is shuffled three times in ten."""
    random = Random(seed)
    rules = Rules.load(
        random.choice(random.choice([("classic", "wwf", "wordfeud", "crossplay"), Rules.presets()]))
    )
    is_shuffled = rules.name.startswith("wordfeud") and random.random() < 0.3
    position = any_position(shuffled(rules, random) if is_shuffled else rules, random)
    return position, example(seed, families, position, is_labelled=is_shuffled)


def drawn(seeds: range, folder: Path) -> None:
    families, tally = fonts.find(fonts.TESTING, folder), Counter()
    for seed in seeds:
        position, (picture, screen, _) = drawn_board(seed, families)
        tiles = position.rules.tiles
        rack = [tiles.decode([code]) for code in tiles.encode_rack(position.rack)]
        rows = position.rules.layout.rows
        tally.update(
            judge(
                f"seed {seed}",
                saved(picture),
                position.board,
                rows,
                rack,
                position.rules.name,
                position.scores,
            )
        )
        tally["with_scores"] += screen.shows_scores
    report(f"Drawn boards ({tally['with_scores']} show scores)", tally)


def real(folder: Path, apps: list[str] | None) -> None:
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]
    labels = [label for label in labels if not apps or label["file"].split("-")[0] in apps]
    for title, change in ("As they are", bytes), ("Halved", halved), ("JPEG at 60", as_jpeg):
        tallies = defaultdict(Counter)
        for label in labels:
            app = label["file"].split("-")[0]
            rules = APPS.get(app, app) + f"-{label['language']}" * (label["language"] != "english")
            board = [[None if tile == "." else tile for tile in row] for row in label["board"]]
            marked = [row.translate(str.maketrans("'\"-=", "dtDT")) for row in label.get("premiums", [])]
            premiums = marked or Rules.load(APPS.get(app, app)).layout.rows
            data = change((folder / label["file"]).read_bytes())
            tallies[app].update(judge(label["file"], data, board, premiums, list(label["rack"]), rules))
        for app, tally in tallies.items():
            report(f"{title}, {app}", tally)
        report(f"{title}, all", sum(tallies.values(), Counter()))


def speed(paths: list[Path]) -> None:
    command = [str(Path(sys.executable).with_name("tilewright")), "scan", "--json"]
    runs = [run_process([*command, str(path)]) for path in paths]
    for name in "cpu_seconds", "wall_seconds", "peak_megabytes":
        figures = [getattr(run, name) for run in runs]
        median = statistics.median(figures)
        print(f"Whole process, {name.replace('_', ' ')}: median {median:.2f}, most {max(figures):.2f}")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--fonts", type=Path, default=fonts.FOLDER, help="where the test fonts are installed")
    parser.add_argument("--boards", type=int, default=500, help="how many boards to draw")
    parser.add_argument("--first", type=int, default=0, help="the first board's seed")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="pictures, with labels.jsonl")
    parser.add_argument("--apps", nargs="+", help="only the screenshots whose names start so")
    parser.add_argument("--speed", action="store_true", help="only time the command on the screenshots")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if arguments.speed:
        speed(sorted(arguments.screenshots.glob("*.png")))
        return
    if arguments.screenshots:
        real(arguments.screenshots, arguments.apps)
    if arguments.boards:
        drawn(range(arguments.first, arguments.first + arguments.boards), arguments.fonts)


if __name__ == "__main__":
    main()
