from tilewright.kernel.bits cimport i64, u32, u64
from tilewright.kernel.endgame.clusters cimport Clusters
from tilewright.kernel.endgame.ordering cimport MovePicker
from tilewright.kernel.endgame.state cimport MAX_LEVELS, Move, Node, SearchStack
from tilewright.kernel.endgame.transpositions cimport HashTable

cdef enum:
    UNLIMITED = 200  # the budget that never runs out
    SHARED_LEVELS = 3  # below this, threads keep out of each other's way
    HISTORY_SLOTS = 16384
    HISTORY_POINTS = 30  # the most priority that a move gains by having failed high elsewhere
    KILLER_POINTS = 8  # and by being the last that did so on its level
    QUICK_REFUTATION = 6  # nodes; a reply that needed no more is tried on the other moves
    FEWEST_SWEPT = 4  # fewer moves than this are searched one by one


cdef struct NodeResult:  # of a null-window search
    int value  # a lower bound if it is beta or more (a fail high), else an upper bound (a fail low)
    bint proven  # if not, the bound is only a guess
    Move *move  # the move that failed high, unless the result came from the table


cdef struct EndgameSearch:  # one thread's working memory
    HashTable *table
    bint leads  # this thread grows the table
    int threads
    u64 nodes
    u64 swept[2]  # moves refuted by waiting, and by going out
    u64 stored  # new entries that this thread has put in the table
    i64 *heaps  # the candidates of each node on the way from the root, end to end
    i64 heaps_used
    i64 heaps_size
    Node root
    Move *refutation  # of the move that was searched last, if it is known
    u64 *excluded  # the keys of moves to leave out at the root
    int excluded_count
    u32 undrawn  # tiles of the first rack that are in the bag: the root's move is a play that draws them all
    u32 killers[MAX_LEVELS][2]  # tags of moves, by level and side
    short history[2][HISTORY_SLOTS]  # 0 to 256, by side and the move's key
    MovePicker picker
    Clusters clusters
    SearchStack stack


cdef u64 key_of(SearchStack *stack, Node *node) noexcept nogil
cdef u32 move_tag(Move *move) noexcept nogil
cdef NodeResult expand(EndgameSearch *search, Node *node, int beta, int budget, u32 hash_move) noexcept nogil
cdef NodeResult search_move(
    EndgameSearch *search, Node *node, Move *move, int beta, int budget, int cost
) noexcept nogil
cdef bint may_refute_others(EndgameSearch *search, Node *node, u64 nodes, u64 *tried) noexcept nogil
