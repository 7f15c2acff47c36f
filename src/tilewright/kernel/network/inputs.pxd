# The network's inputs: bytes that describe the game just after a move, before the mover draws.

from tilewright.kernel.bits cimport i16, i64, u8, u64
from tilewright.kernel.constants cimport CROSSINGS, MAX_KINDS
from tilewright.kernel.evaluation.equity cimport EquityTerms
from tilewright.kernel.moves.board cimport MAX_LANES, Board, Play, Rules
from tilewright.kernel.moves.ending cimport Countdown
from tilewright.kernel.network.spots cimport SHAPES, STEPS, TIERS, LaneSpots, Supply, WordOdds

cdef enum:
    KNOTS = 17  # of a row of winning chances

cdef enum:  # where each group of inputs begins
    AT_PLAYS = 0
    AT_BINGOS = AT_PLAYS + SHAPES * STEPS * TIERS
    AT_STEPS = AT_BINGOS + STEPS * CROSSINGS
    AT_LANES = AT_STEPS + STEPS
    AT_THREATS = AT_LANES + CROSSINGS
    AT_OWN = AT_THREATS + 2 * TIERS + 3
    AT_LEAVE = AT_OWN + 3 * TIERS + 4
    AT_UNSEEN = AT_LEAVE + 16
    AT_BAG = AT_UNSEEN + 3
    AT_LEAD = AT_BAG + 20
    AT_LAST = AT_LEAD + 4
    AT_KINDS = AT_LAST + 6  # three for each kind of tile

cdef enum:
    COMMON_INPUTS = AT_KINDS
    MAX_INPUTS = (AT_KINDS + 3 * MAX_KINDS + 15) // 16 * 16

cdef enum:  # how much is known of the opponent's last move
    NOTHING_KNOWN = 0
    MOVE_KNOWN = 1
    LEAVE_KNOWN = 2  # as it is in a rollout


cdef struct LastMove:
    int known
    int kind
    int count  # of the tiles that left the rack
    int score
    int leave  # its value in hundredths


cdef struct Viewpoint:  # a position for two, as the player on turn sees it
    EquityTerms *terms  # for the rack
    float *leads  # KNOTS log-odds, and then for each number of unseen tiles the leads that give them
    i16 unseen[MAX_KINDS]
    int bag
    i64 lead
    Countdown countdown
    LastMove last
    # The rest is set by `take_view`.
    int unseen_count
    int unseen_points
    u8 shared[MAX_INPUTS]  # the inputs that no move changes
    u8 inputs[MAX_INPUTS]  # those of the move in hand
    Supply supply
    u64 summed  # the lanes of `before` that are filled in
    LaneSpots before[MAX_LANES]


cdef struct Baseline:  # what the leave values and the table of winning chances make of a move
    float spread  # its gain from now to the end of the game
    float odds  # the log-odds of winning
    float slope  # what a point adds to those
    int stage


cdef void take_view(Viewpoint *view, Rules *rules, WordOdds *odds) noexcept nogil
cdef void set_baseline(Viewpoint *view, Play *play, Baseline *baseline) noexcept nogil
cdef void read_inputs(
    Viewpoint *view, Board *after, u64 changed, Play *play, Baseline *baseline, u8 *inputs
) noexcept nogil
