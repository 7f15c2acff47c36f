"""Every parser, each followed through to the moves and the best move that its result leads to."""

import gzip
import math
import shutil
import zlib
from contextlib import suppress
from functools import cache, partial

import tilewright as tw
from tests.fuzz import seeds
from tests.fuzz.mutation import BINARY, TEXT, move_line, swap_letter, swap_number
from tests.fuzz.runner import Target
from tests.fuzz.seeds import LEXICON, SMALL, SPANISH
from tests.game.samples import FIXTURES
from tests.search.small_games import small_rules
from tilewright import files, scavenge
from tilewright.evaluation.network import network_from
from tilewright.evaluation.values import installed
from tilewright.evaluation.values import stored as stored_leaves
from tilewright.players.specs import built_in
from tilewright.records.saved import dump_game, load_game
from tilewright.rules import magpie
from tilewright.words import cache as graph_cache
from tilewright.words import fit, loader, stored

CLASSIC = tw.Rules.load()
MIDDLE = tw.Position.from_cgp(f"{seeds.BOARD} AEST?DO/ 28/6 0", lexicon=LEXICON)
FINDER = tw.WordFinder(LEXICON)


def analyse(position, leaves=None):
    """The best move, once the quick search, the full list and the plain scorer agree on it."""
    best = tw.best_move(position, leaves)
    assert best == tw.rank_moves(position, leaves)[0].move
    assert position.parse_move(str(best)).score == best.score
    return best


def play_some(rules, lexicon, leaves=None):
    if sum(rules.tiles.counts) < 2 * rules.rack_size:
        return analyse(tw.Position(rules, lexicon), leaves)
    game = tw.Game(rules, lexicon, seed=len(lexicon))
    while len(game.actions) < 2 and not game.is_over:
        game.play(analyse(game.position, leaves))


def use_lexicon(lexicon, rules):
    words = list(lexicon)
    assert len(words) == len(lexicon)
    lexicon.definition(words[0])
    analyse(tw.Position(rules, lexicon, "?AS"), tw.Leaves.default(rules, LEXICON))


def word_file(path):
    """As `lexicon add` reads it, but with nothing written."""
    content = path.read_bytes()
    rules = SPANISH if zlib.crc32(content) % 2 else CLASSIC
    if path.suffix == stored.SUFFIX:
        fit.check_letters(stored.read_label(content, path.name), rules.tiles)
    tiles = rules.tiles
    compiled = loader.compile_list(loader.read_entries(content, path.name, tiles), path.name, tiles)
    return partial(use_lexicon, tw.Lexicon("fuzzed", rules.tiles, compiled), rules)


def cached_graph(path):
    """Whatever is not the very file that was written must be passed over."""
    image = path.read_bytes()
    compiled = graph_cache.unpack(memoryview(image))
    if compiled is None:
        raise tw.FormatError("a damaged cache is compiled again")
    assert image == whole_cache()
    return partial(use_lexicon, tw.Lexicon("cached", CLASSIC.tiles, compiled), CLASSIC)


@cache
def whole_cache():
    return seeds.cached_graphs()[0]


def leave_file(path):
    leaves = tw.Leaves.load(path, SMALL)

    def use():
        assert abs(leaves.value("?S")) < 1000 and 0 <= leaves.win_chance(-30, 9) <= 1
        analyse(seeds.games()[0].view(0), leaves)
        analyse(tw.Position(SMALL, LEXICON, "?AT"), leaves)

    return use


def cached_table(path):
    """The values must be right whether the copy is used or made again."""
    copy, original = files.cache_folder() / "leaves/small.v1.table", FIXTURES / "v1/small.leaves"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.unlink(missing_ok=True)  # The last one may still be mapped.
    shutil.copy(path, copy)
    contents, wanted = installed.read(original), plain_table(original)
    assert (contents, contents.table) == (wanted, wanted.table)
    if contents.built is None:
        raise tw.FormatError("a damaged cache is built again")
    rules, lexicon = small_rules("tournament", rack_size=4)
    return partial(play_some, rules, lexicon, tw.Leaves("cached", rules, contents))


@cache
def plain_table(path):
    return stored_leaves.unpack(path.read_bytes(), path.name)


def checkpoint(path):
    copy = shutil.copy(path, path.with_name("resumed"))
    training = tw.train(SMALL, LEXICON, racks=1000, checkpoint=copy, threads=1)
    return partial(play_some, SMALL, LEXICON, training.leaves)


def use_network(network):
    game = tw.Game(SMALL, LEXICON, seed=1)
    while len(game.actions) < 3 and not game.is_over:
        judged = tw.assess_moves(game.position, network=network)
        assert all(0 <= each.win <= 1 and math.isfinite(each.spread) for each in judged)
        game.play(judged[0].move)


def network_file(path):
    return partial(use_network, network_from(tw.Network.load(path), SMALL, LEXICON))


def network_checkpoint(path):
    copy = shutil.copy(path, path.with_name("resumed"))
    return partial(use_network, seeds.small_network(copy))


def use_position(position):
    again = tw.Position.from_cgp(position.to_cgp(), rules=position.rules, lexicon=position.lexicon)
    assert again == position
    assert position.is_over == (not position.moves())
    if not position.is_over:
        position.play(analyse(position))


def cgp(path):
    text = path.read_bytes().decode(errors="surrogateescape")  # as a command's argument arrives
    return partial(use_position, tw.Position.from_cgp(text, lexicon=LEXICON))


def board(rules, path):
    return partial(use_position, tw.Position.from_grid(files.read_text(path), rules=rules, lexicon=LEXICON))


def move(path):
    text = path.read_bytes().decode(errors="surrogateescape")
    position = MIDDLE if len(text) % 4 else MIDDLE.with_rack("")
    parsed = position.parse_move(text, allow_phony=True)

    def use():
        assert position.parse_move(str(parsed), allow_phony=True) == parsed
        parsed.as_dict()
        analyse(position.play(parsed).with_rack("AT"))

    return use


def gcg(path):
    record = tw.Record.load(path, lexicon=LEXICON)

    def use():
        record.as_dict()
        analyse(record.position(len(record.turns) // 2 + 1))
        assert tw.Record.from_gcg(record.to_gcg(), lexicon=LEXICON).scores == record.scores
        with suppress(tw.TilewrightError):
            record.to_gcg(portable=True)

    return use


def saved_game(path):
    game = load_game(files.read_text(path), lexicon=LEXICON)

    def use():
        assert load_game(dump_game(game), lexicon=LEXICON).history == game.history
        assert tw.Record.from_game(game).scores == game.scores
        analyse(game.position)

    return use


def words_for(rules):
    tiles = rules.tiles.letters[1:]
    return tw.Lexicon.from_words([*LEXICON, tiles[0] * 9, tiles[-1] * 2, "".join(tiles[:3])], rules.tiles)


def use_rules(rules):
    assert tw.Rules.from_toml(rules.to_toml()) == rules
    play_some(rules, words_for(rules))


def search_deeply(position):
    """Every search, briefly. Each may refuse a position that does not suit it."""
    clock = {"seconds": 0.01, "memory_mb": 1}
    for search in (
        partial(tw.simulate, candidates=2, rollouts=3, plies=3),
        partial(tw.infer, samples=20),
        partial(tw.solve_preendgame, **clock),
        partial(tw.solve_endgame, **clock),
    ):
        with suppress(tw.TilewrightError):
            search(position, threads=1).as_dict()


def whole_game(path):
    rules = tw.Rules.load(path)
    game = tw.Game(rules, words_for(rules), seed=0)

    def use():
        assert tw.selfplay(games=2, rules=rules, lexicon=game.lexicon, seed=0, threads=1).games == 2
        while len(game.actions) < 12 and not game.is_over:
            if len(game.actions) == 1 or game.bag_size < 5:
                search_deeply(game.position)
            game.play(analyse(game.position))

    return use


def late_position(path):
    text = path.read_bytes().decode(errors="surrogateescape")
    return partial(search_deeply, tw.Position.from_cgp(text, rules=SMALL, lexicon=LEXICON))


def rule_file(path):
    return partial(use_rules, tw.Rules.load(path))


def layout_file(path):
    return partial(
        use_rules, tw.Rules("fuzzed", magpie.layout_from_magpie(files.read_text(path)), SMALL.tiles)
    )


def tile_file(path):
    naming = path.with_name("names-tiles.toml")
    if not naming.exists():
        naming.write_text(f'[board]\nrows = ["...", ".D.", "..t"]\n[tiles]\nfile = "{path.name}"')
    return rule_file(naming)


def pattern(path):
    text = path.read_bytes().decode(errors="surrogateescape")
    search = (FINDER.matching, FINDER.anagrams, FINDER.within, FINDER.hooks, FINDER.judge)[
        zlib.crc32(path.read_bytes()) % 5
    ]
    return partial(repr, search(text))


def hand(path):
    text = path.read_bytes().decode(errors="surrogateescape")
    solution = scavenge.solve(text, lexicon=LEXICON)

    def use():
        assert solution.optimal and all(word in LEXICON for word in solution.words)

    return use


def player(path):
    return partial(repr, built_in(path.read_bytes().decode(errors="surrogateescape")))


MIXED = (*TEXT, *BINARY)
GENTLE = (swap_number, swap_number, swap_letter, move_line)
TARGETS = {
    "word-list": Target("words.txt", seeds.word_lists, word_file, 50),
    "kwg": Target("words.kwg", seeds.kwgs, word_file, 70, BINARY),
    "dawg": Target("words.dawg", seeds.dawgs, word_file, 70, BINARY),
    "stored-list": Target(
        "words.lexicon", seeds.stored_lists, word_file, 40, TEXT, partial(gzip.compress, mtime=0)
    ),
    "cache": Target("words.graph", seeds.cached_graphs, cached_graph, 40, BINARY),
    "klv": Target("values.klv2", seeds.klvs, leave_file, 50, BINARY),
    "leave-csv": Target("values.csv", seeds.leave_tables, leave_file, 50),
    "leaves": Target(
        "values.leaves", seeds.own_leaves, leave_file, 30, MIXED, partial(seeds.packed, lines=1)
    ),
    "leave-cache": Target("values.table", seeds.cached_tables, cached_table, 10, BINARY),
    "checkpoint": Target(
        "run.checkpoint", seeds.checkpoints, checkpoint, 1, MIXED, partial(seeds.packed, lines=2)
    ),
    "network": Target("a.network", seeds.networks, network_file, 15, MIXED, partial(seeds.packed, lines=1)),
    "lessons": Target("network.checkpoint", seeds.lessons, network_checkpoint, 1, BINARY, seeds.journal),
    "cgp": Target("position.cgp", seeds.cgps, cgp, 130),
    "gcg": Target("game.gcg", seeds.records, gcg, 25),
    "sheet": Target("game.txt", seeds.sheets, gcg, 12),
    "saved-game": Target("game.json", seeds.saved_games, saved_game, 30),
    "move": Target("move.txt", seeds.moves, move, 160),
    "board": Target("board.txt", seeds.boards, partial(board, CLASSIC), 25),
    "small-board": Target("small.txt", seeds.small_boards, partial(board, SMALL), 44),
    "rules": Target("rules.toml", seeds.rule_files, rule_file, 50),
    "whole-game": Target("game.toml", seeds.short_games, whole_game, 3, GENTLE),
    "late-position": Target("late.cgp", seeds.late_positions, late_position, 12),
    "layout-file": Target("layout.txt", seeds.layout_files, layout_file, 20),
    "tile-file": Target("tiles.csv", seeds.tile_files, tile_file, 20),
    "pattern": Target("pattern.txt", seeds.patterns, pattern, 40),
    "hand": Target("hand.txt", seeds.patterns, hand, 10),
    "player": Target("player.txt", seeds.players, player, 20),
}
