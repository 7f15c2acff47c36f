# What the modules of the endgame search share. A part is a sub-multiset of a side's first rack, known by
# its number: numbers subtract as the parts do. Values are the gain in spread of the side on turn.

from tilewright.kernel.bits cimport atomic_load, atomic_store, u8, u16, u32, u64
from tilewright.kernel.constants cimport MAX_KINDS, MAX_RACK, PASS, PLACE
from tilewright.kernel.moves.board cimport MAX_LANES, Board, Rules
from tilewright.kernel.moves.ending cimport Countdown, Ending, countdown_after, ending_of, spread_multiplier

cdef enum:
    MAX_PARTS = 1 << MAX_RACK
    MAX_LEVELS = 2 * MAX_RACK + 2  # one more than two racks have tiles, and one to spare
    MAX_LISTED = 2000000  # moves of one side in one position
    INFINITE = 1000000000
    NO_LANE = 63  # where the pass is said to be
    LANE_ENTRIES = 65536
    FEWEST_CACHED = 3  # tiles; the plays of fewer are quicker to find again

cdef enum:  # what each step counts as work, in proportion to its time; a move that is looked at counts 1
    NODE_COST = 120
    PLAY_COST = 120  # of putting one on the board
    LANE_COST = 30  # of looking in the cache of lanes
    WALK_COST = 25  # of a walk through the word graph, for each anchor and each tile held
    FOUND_COST = 25  # and for each play that it finds
    LAYING_COST = 5  # of a step in laying a cluster

cdef enum:  # why a search gave up
    HALTED = 1
    NO_MEMORY = 2
    TOO_MANY_MOVES = 3


cdef struct Move:  # a Play or the pass, with what the search asks of it worked out, in 32 bytes
    u64 key  # of its tiles on their squares; 0 for the pass
    int score
    u32 fresh  # the squares of its lane that it fills
    u16 mask  # of its part
    u16 part  # the tiles that it takes from the rack; 0 for the pass
    u8 lane
    u8 start
    u8 length
    u8 tiles[MAX_RACK]


cdef struct MoveList:  # the pass comes first
    Move *items
    int count
    int capacity
    bint ready


cdef struct RackParts:  # a side's first rack, and its parts by number
    int size
    int whole  # the part that is all of it
    u8 tiles[MAX_RACK]  # sorted
    u16 steps[MAX_KINDS]  # what one tile of each kind adds to a part's number
    u16 masks[MAX_PARTS]  # one bit a tile, the first of equal tiles first, so that parts nest as bits do
    int points[MAX_PARTS]  # face value
    u64 keys[MAX_PARTS]  # the same for the same tiles, whatever the first rack


cdef struct Level:  # the position after a number of plays; passes stay on their level
    MoveList moves[2]
    u32 near[NO_LANE + 1]  # by lane: the last play's squares, and the empty ones at the ends of its words
    u64 near_lanes  # the lanes that have any; on the first level, all of them, with their anchors
    u64 stale  # lanes in which `board` may differ from the level before
    u64 lane_keys[MAX_LANES]  # of the tiles in each lane
    Board board


cdef struct Node:
    u64 key  # the Zobrist key of the board
    int level
    int side  # on turn
    int parts[2]  # what each side still holds
    Countdown countdown
    Move *pending  # the play that leads here, until it has been put on the board


cdef struct LaneEntry:  # where one lane's moves lie in the ring
    u64 key
    u64 start  # counts every move ever put in the ring
    int count


cdef struct SearchStack:  # one thread's boards and move lists, a level for each play on the way from the root
    Rules *rules
    int error  # why the search gave up, or 0
    u64 *stop
    u64 work  # done so far, by the costs above
    u64 work_limit  # on reaching it, the search raises `stop`
    u64 pause  # the work at which this one search gives up
    RackParts racks[2]
    LaneEntry *lane_cache  # with `ring`: the moves found lately, by the content of the lane and the rack
    Move *ring
    u64 ring_size  # a power of two
    u64 ring_head
    Level levels[MAX_LEVELS]


cdef struct Endings:  # how each sort of move from one node ends the game, if it does
    Ending by_pass
    Ending by_play  # that keeps some tiles
    Ending by_out_play
    int held  # the part that an out-play takes


cdef inline bint gives_up(SearchStack *stack) noexcept nogil:
    """Heed the stop flag and the limits on work. Whether the search must end, for those or for an error."""
    if stack.work >= stack.work_limit:
        atomic_store(stack.stop, 1)
    if not stack.error and (atomic_load(stack.stop) or stack.work >= stack.pause):
        stack.error = HALTED
    return stack.error != 0


cdef inline Countdown next_countdown(Rules *rules, Node *node, int kind) noexcept nogil:
    return countdown_after(rules, node.countdown, kind, 2, True)


cdef inline Endings endings_at(Rules *rules, Node *node) noexcept nogil:
    """Asks the rules once for a node: asking for each of its moves costs 4% more instructions."""
    cdef Endings endings
    endings.by_pass = ending_of(rules, next_countdown(rules, node, PASS), False)
    endings.by_play = ending_of(rules, next_countdown(rules, node, PLACE), False)
    endings.by_out_play = ending_of(rules, next_countdown(rules, node, PLACE), True)
    endings.held = node.parts[node.side]
    return endings


cdef inline Ending ending_by(Endings endings, Move *move) noexcept nogil:
    if not move.part:
        return endings.by_pass
    return endings.by_out_play if move.part == endings.held else endings.by_play


cdef inline int final_value(SearchStack *stack, Node *node, Move *move, Ending ending) noexcept nogil:
    """The value of a move that ends the game: its score, and what the leftovers bring."""
    cdef int leave = node.parts[node.side] - move.part
    cdef int other = node.parts[1 - node.side]
    cdef int ahead = stack.racks[1 - node.side].points[other] - stack.racks[node.side].points[leave]
    return move.score + ahead * spread_multiplier(stack.rules, ending, not (leave and other))
