# Lessons are whole games, from a run of seeds, as a list of entries. A turn is some labelled moves, or
# none, and then the move that was made.

from tilewright.kernel.bits cimport u64
from tilewright.kernel.constants cimport LESSON_MOVES
from tilewright.kernel.evaluation.equity cimport Rack
from tilewright.kernel.moves.board cimport Board, Play
from tilewright.kernel.network.evaluator cimport Workspace
from tilewright.kernel.network.inputs cimport LastMove
from tilewright.kernel.playouts.rollouts cimport Candidate, Scratch, Simulation
from tilewright.kernel.playouts.game cimport GameState

cdef enum:
    SHORTLIST = 24  # the moves by equity that they are picked from
    SAMPLES = 8  # rollouts for each
    FIGURE_COUNT = 8


cdef struct Entry:
    Play play
    int is_made
    float win  # the labels: the means of its rollouts, as in Prospect
    float spread


cdef struct Classroom:  # the working memory of `make_lessons`
    GameState state
    Board board
    LastMove last
    Rack leave  # of the last move
    double weight  # of that leave, which is the only one that the simulation knows
    u64 random
    Entry entries[LESSON_MOVES + 1]
    Workspace work
    Scratch scratch
    Simulation simulation
    Candidate candidates[LESSON_MOVES]
