from tilewright.kernel.bits cimport u8, u32, u64
from tilewright.kernel.constants cimport MAX_KINDS, MAX_RACK, MAX_SIDE
from tilewright.kernel.endgame.state cimport MAX_PARTS, Node, RackParts, SearchStack
from tilewright.kernel.moves.board cimport Rules

cdef enum:
    DOWN = 32  # from a square of the grid to the one below it; the one on its right is 1 further
    CELLS = DOWN * (MAX_SIDE + 2)
    STRETCHES = MAX_RACK * MAX_RACK
    ODD = 0x5BD1E995  # for hashing
    REMEMBERED = 8192
    IMPOSSIBLE = -1000000000


cdef struct Cell:
    u8 tile
    u8 closed  # the reasons why no tile may go here
    u8 number  # of a tile of the cluster, from 1 in the order of laying
    u8 letter_multiplier
    u8 word_multiplier


cdef struct Crossing:  # what may stand between two runs
    u64 key
    u64 words  # letters that make a word
    u64 parts  # letters that make a part of a word


cdef struct RunScore:
    u64 key
    int score


cdef struct Word:  # a run that is being read: backwards from before `pivot`, then onwards from it
    int step
    int start  # the empty square before it, once that is known
    int pivot


cdef struct Progress:  # how far a cluster has got
    int score  # of its finished runs
    int part  # the tiles that it has taken
    int count
    u32 open  # two bits a tile: its run across, and its run down, is not finished
    u64 owed  # lanes with a run that is no word yet


cdef struct Clusters:  # a board with a border, and a cluster being laid on it
    Rules *rules
    u32 *graph
    RackParts *rack
    SearchStack *stack
    int size  # of the rack
    u64 held  # the letters left on it
    u8 copies[MAX_KINDS]
    int squares[MAX_RACK]  # of the cluster's tiles
    int found[MAX_PARTS]  # the best score of each part, among the clusters from one anchor
    u64 row_keys[MAX_SIDE]  # of the rows in `cells`
    Cell cells[CELLS]
    Crossing crossings[REMEMBERED]
    RunScore runs[REMEMBERED]


cdef void start_clusters(Clusters *clusters, Rules *rules) noexcept nogil
cdef void add_clusters(Clusters *clusters, SearchStack *stack, Node *node, bint all_over, int *best) noexcept nogil
