from tilewright.kernel.bits cimport i64, lowest_bit, u32, u64
from tilewright.kernel.constants cimport MAX_SIDE
from tilewright.kernel.endgame.state cimport MAX_PARTS, NO_LANE, Move, Node, SearchStack
from tilewright.kernel.moves.board cimport MAX_LANES

cdef enum:
    MAX_THREATS = 31
    LIKELY_REPLIES = 4
    NUMBER_BITS = 24  # a candidate is its priority, shifted by this, plus its number in the move list


cdef enum:  # points in the order of moves
    TEMPO = 55  # the cost of a turn: far above its worth, since short lines make short proofs
    STUCK_TEMPO = 6  # the same, while the opponent has a tile with no place
    LONE_OUT = 17  # the cost of being able to go out in one place only
    UNLISTED_REPLY = 3  # how far the best reply that is not listed falls short of the last one that is
    PLANNED = 35  # puts plans on a level with the exact bounds from out-plays


cdef struct Threats:  # the opponent's best replies, best first
    int count
    int values[MAX_THREATS + 1]
    Move *moves[MAX_THREATS + 1]
    u32 marked[NO_LANE + 1]  # by lane: the squares on which a tile may change some reply
    u32 spoiled[MAX_LANES][MAX_SIDE]  # for those squares alone: which replies, one bit each


cdef struct Plans:  # what a side could do with each part of its rack if nothing got in the way
    int tempo  # the cost of a turn
    int values[MAX_PARTS]
    int slow_values[MAX_PARTS]  # without playing it all at once
    Move *best[MAX_PARTS]
    Move *second[MAX_PARTS]  # elsewhere on the board


cdef struct MovePicker:  # room for pruning and ordering the moves of one node
    Threats outs  # the opponent's plays that go out
    Threats replies  # their likeliest replies of any kind
    Plans own
    Plans other
    int bound  # no move that was pruned is worth more


cdef inline u64 spoiled_by(Threats *threats, Move *move) noexcept nogil:
    """The threats that a move may change, one bit each."""
    cdef u64 spoiled = 0
    cdef u32 squares = move.fresh & threats.marked[move.lane]
    while squares:
        spoiled |= threats.spoiled[move.lane][lowest_bit(squares)]
        squares &= squares - 1
    return spoiled


cdef void find_outs(Threats *outs, SearchStack *stack, Node *node) noexcept nogil
cdef int prune_moves(
    MovePicker *picker, SearchStack *stack, Node *node, int beta, i64 *candidates
) noexcept nogil
cdef void score_moves(
    MovePicker *picker, SearchStack *stack, Node *node, i64 *candidates, int count
) noexcept nogil
cdef int likely_alone(MovePicker *picker, SearchStack *stack, Node *node) noexcept nogil
