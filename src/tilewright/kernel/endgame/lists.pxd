from tilewright.kernel.bits cimport u8, u64
from tilewright.kernel.endgame.state cimport Move, MoveList, Node, SearchStack
from tilewright.kernel.moves.board cimport Play


cdef void load_rack(SearchStack *stack, int side, u8 *tiles, int size) noexcept nogil
cdef u64 start_levels(SearchStack *stack) noexcept nogil
cdef void as_play(Move *move, Play *play) noexcept nogil
cdef u64 key_of_play(SearchStack *stack, Play *play) noexcept nogil
cdef void make_move(SearchStack *stack, Node *node) noexcept nogil
cdef void add_new_plays(SearchStack *stack, Node *node, int side) noexcept nogil
cdef MoveList *moves_of(SearchStack *stack, Node *node, int side) noexcept nogil
