from tilewright.kernel.best_move.state cimport MoveSearch
from tilewright.kernel.bits cimport u64
from tilewright.kernel.evaluation.equity cimport Rack, Values
from tilewright.kernel.moves.board cimport Board
from tilewright.kernel.playouts.bag cimport BagState
from tilewright.kernel.playouts.game cimport GameState

cdef enum:
    RACKS_WEIGHED = 8  # for a draw in an even game, besides two for each rack that is searched
    SWING = 15  # points either way, over which the slope of the winning chance is taken


cdef struct Draw:  # a seat's latest draw, just before it was made
    Rack kept
    BagState bag


cdef struct Replay:  # a game for two whose luck is being measured
    MoveSearch *search
    Values *values
    float *wins  # by tiles unseen, then lead
    int lead_limit
    int searches  # for a draw in an even game
    u64 random  # for the other draws; it owes nothing to the bag's order
    GameState state
    Draw draws[2]
    Board board  # kept up only if there are searches
