from tilewright.kernel.best_move.state cimport MoveSearch
from tilewright.kernel.bits cimport i64, u64
from tilewright.kernel.constants cimport POINT
from tilewright.kernel.endgame.search cimport EndgameSearch
from tilewright.kernel.evaluation.equity cimport Rack, Values
from tilewright.kernel.moves.board cimport Board, Play, Rules
from tilewright.kernel.network.evaluator cimport Model, Prospect
from tilewright.kernel.network.inputs cimport Viewpoint
from tilewright.kernel.playouts.game cimport GameState

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define tw_take_next(p) __atomic_fetch_add(p, 1, __ATOMIC_RELAXED)
    #else
    #include <intrin.h>
    #define tw_take_next(p) _InterlockedExchangeAdd64((volatile long long *)(p), 1)
    #endif
    """
    u64 take_next "tw_take_next"(u64 *counter) noexcept nogil  # gives the counter, and adds 1 to it

cdef enum:
    SHARED_REPLIES = 4
    OTHER_DRAWS = 12
    SOLVER_BUDGET = 2  # costs a third more than one greedy line, since finding the moves is most of the work


cdef struct Candidate:  # a move that is being simulated
    Play play
    int leave  # its value, in hundredths
    u64 changed  # the lanes in which `board` differs from the position's
    Board board  # after the move


cdef struct Simulation:  # what all the threads of one simulation read
    Values *values
    Board board
    GameState state  # seat 0 is on turn; the other rack and the bag are dealt for each sample
    int hidden_rack_size
    int plies
    u64 seed
    Candidate *candidates
    Rack *known  # tiles that the opponent may hold, each set with its running total of weight
    double *weights
    int known_count
    float *wins  # by tiles unseen, then lead
    int lead_limit
    bint share_replies
    Model *model  # NULL for static rollouts
    int judged  # the network or the solver judges the end of one sample in so many; 0 for none


cdef struct Scratch:  # where one thread plays its rollouts
    u64 changed  # the lanes in which `board` may differ from the position's
    Board board
    Viewpoint view
    EndgameSearch *solver  # NULL if no endgame is judged


cdef struct Reply:  # the opponent's best move after one candidate
    Play play
    int leave  # its value


cdef struct SharedReplies:  # the opponent's best moves before any candidate, each in a lane of its own
    int count
    int most  # how many are worth finding
    Play plays[SHARED_REPLIES]
    i64 equities[SHARED_REPLIES]
    u64 lanes  # where none of those lies


cdef inline double table_chance(Simulation *simulation, int unseen, i64 lead) noexcept nogil:
    """For the player on turn, who leads by `lead` hundredths."""
    cdef i64 limit = simulation.lead_limit * POINT
    cdef i64 above_lowest = limit + max(-limit, min(limit - 1, lead))
    cdef float *below = simulation.wins + unseen * (2 * simulation.lead_limit + 1) + above_lowest // POINT
    return below[0] + (below[1] - below[0]) * (above_lowest % POINT) / POINT


cdef void prepare(Rules *rules, Simulation *simulation, int count, int bag, bint share_replies) noexcept nogil
cdef void run_sample(
    MoveSearch *search, Simulation *simulation, u64 sample, int *chosen, int count, Prospect *results,
    Scratch *scratch
) noexcept nogil
