# The network: two hidden layers, and for each stage three outputs that correct a Baseline.

from tilewright.kernel.best_move.state cimport MoveSearch, RankedPlay
from tilewright.kernel.bits cimport i16, u64
from tilewright.kernel.constants cimport FIRST_UNITS, NETWORK_OUTPUTS, NETWORK_STAGES, SECOND_UNITS
from tilewright.kernel.evaluation.equity cimport EquityTerms, Valuation, Values
from tilewright.kernel.moves.board cimport Board, Play, Rules
from tilewright.kernel.network.inputs cimport LastMove, Viewpoint
from tilewright.kernel.network.spots cimport WordOdds
from tilewright.kernel.playouts.game cimport GameState

# The player judges so many of the top moves by equity, if they are within so many points of the first. Once the
# bag holds a rack or less, equity is a poorer guide.
cdef enum:
    CHOICES = 6
    REACH = 7
    LATE_CHOICES = 16
    LATE_REACH = 25


cdef struct Model:  # all that evaluating needs, and that stays the same throughout a game
    Rules *rules
    Values *values
    float *leads  # as in Viewpoint
    WordOdds odds
    int width  # the inputs, and zeros up to a multiple of 16
    i16 *first  # a row for each unit
    float first_scale[FIRST_UNITS]
    float first_bias[FIRST_UNITS]
    float second[FIRST_UNITS][SECOND_UNITS]
    float second_bias[SECOND_UNITS]
    float last[NETWORK_STAGES][NETWORK_OUTPUTS][SECOND_UNITS + 1]  # each ends with its bias


cdef struct Prospect:  # of the mover, after a move
    double win
    double spread  # the gain from before the move to the end of the game


cdef struct Workspace:  # one thread's working memory
    Viewpoint view
    Board board


cdef class CompiledNetwork:
    cdef Model model
    cdef readonly Valuation valuation
    cdef object buffers


cdef double logistic(double odds) noexcept nogil
cdef double worth_of(Prospect prospect) noexcept nogil
cdef void note_move(EquityTerms *terms, Play *play, int known, LastMove *last) noexcept nogil
cdef void make_move(Rules *rules, GameState *state, Board *board, Play *play) noexcept nogil
cdef void view_game(
    Model *model, Viewpoint *view, GameState *state, EquityTerms *terms, LastMove *last
) noexcept nogil
cdef Prospect assess_for_first(
    Model *model, Viewpoint *view, GameState *state, Board *after, Play *play, LastMove *last
) noexcept nogil
cdef Prospect assess(Model *model, Workspace *room, Board *board, Play *play) noexcept nogil
cdef int find_choices(
    Model *model, MoveSearch *search, GameState *state, Board *board, RankedPlay *moves, int wanted, int reach
) noexcept nogil
cdef Prospect take_best(
    Model *model, Workspace *room, MoveSearch *search, GameState *state, Board *board, LastMove *last,
    RankedPlay *moves, int count
) noexcept nogil
cdef void choose_move(
    Model *model, Workspace *room, MoveSearch *search, GameState *state, Board *board, LastMove *last
) noexcept nogil
cdef int read_game(Rules *rules, object position, GameState *state, Board *board) except -1
