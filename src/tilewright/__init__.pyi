from tilewright.arena.matches import Match, SelfPlay, match, selfplay
from tilewright.arena.tournaments import Tournament, tournament
from tilewright.arrays.evaluators import Evaluator
from tilewright.errors import (
    FormatError,
    IllegalMoveError,
    LimitError,
    PictureError,
    PositionError,
    TilewrightError,
)
from tilewright.evaluation.equity import RankedMove, best_move, rank_moves
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.network import Network
from tilewright.evaluation.prospects import AssessedMove, assess_moves
from tilewright.game.draft import Draft
from tilewright.game.game import Game
from tilewright.game.move import Move
from tilewright.game.move_filter import MoveFilter
from tilewright.game.move_list import MoveList
from tilewright.game.position import Position
from tilewright.game.steps import Event
from tilewright.players.specs import Player, player
from tilewright.records.record import Record
from tilewright.records.sheets.question import AmbiguousSheetError
from tilewright.reviews.explanation import Explanation, explain
from tilewright.reviews.review import Review, review
from tilewright.rules.layout import Layout
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet
from tilewright.scan import read_picture
from tilewright.scan.reading import Reading
from tilewright.search.advice import Advice, advise
from tilewright.search.analysis import analyse
from tilewright.search.endgame import Endgame, solve_endgame
from tilewright.search.inference import Inference, infer
from tilewright.search.preendgame.solver import PreEndgame, solve_preendgame
from tilewright.search.replies import Replies, replies
from tilewright.search.results import Analysis
from tilewright.search.simulation import Simulation, simulate
from tilewright.training.leaves import Training, train
from tilewright.training.network import NetworkTraining, train_network
from tilewright.words.finder import WordFinder
from tilewright.words.lexicon import Lexicon
from tilewright.words.trie import Trie, pick

__all__ = [
    "Advice",
    "AmbiguousSheetError",
    "Analysis",
    "AssessedMove",
    "Draft",
    "Endgame",
    "Evaluator",
    "Event",
    "Explanation",
    "FormatError",
    "Game",
    "IllegalMoveError",
    "Inference",
    "Layout",
    "Leaves",
    "Lexicon",
    "LimitError",
    "Match",
    "Move",
    "MoveFilter",
    "MoveList",
    "Network",
    "NetworkTraining",
    "PictureError",
    "Player",
    "Position",
    "PositionError",
    "PreEndgame",
    "RankedMove",
    "Reading",
    "Record",
    "Replies",
    "Review",
    "Rules",
    "SelfPlay",
    "Simulation",
    "TileSet",
    "TilewrightError",
    "Tournament",
    "Training",
    "Trie",
    "WordFinder",
    "advise",
    "analyse",
    "assess_moves",
    "best_move",
    "explain",
    "infer",
    "match",
    "pick",
    "player",
    "rank_moves",
    "read_picture",
    "replies",
    "review",
    "selfplay",
    "simulate",
    "solve_endgame",
    "solve_preendgame",
    "tournament",
    "train",
    "train_network",
]
