# What a lane offers to the next rack: its spans, each weighed by the chance that a rack can fill it.
# Floats are only added, multiplied and divided, in a fixed order, so every processor gets the same bits.

from tilewright.kernel.bits cimport i16, u8, u64
from tilewright.kernel.constants cimport CROSSINGS, MAX_KINDS, MAX_RACK, MAX_SIDE, WORD_PLACES
from tilewright.kernel.evaluation.equity cimport Rack
from tilewright.kernel.moves.board cimport Board, Rules

cdef enum:
    TIERS = 4  # of tiles, by face value
    STEPS = 12  # of a rough score
    SHAPES = 4  # of a play that is no bingo: 1 or 2 tiles, 3 or 4, more, or one with three board letters
    OWN = 8  # the mover's letters that are followed

cdef enum:  # the parts of LaneSpots.sums
    PLAYS = 0  # by shape, step and tier of the tile on the hottest square
    BINGOS = SHAPES * STEPS * TIERS  # by step and board letters
    BINGO_LANES = BINGOS + STEPS * CROSSINGS  # by board letters: the lane's bingos, levelling off at 1
    THROUGH = BINGO_LANES + CROSSINGS  # bingos by their one board letter
    SUMS = THROUGH + MAX_KINDS

cdef enum:  # the parts of LaneSpots.bests
    THREATS = 0  # by tier: the most points to expect beyond an ordinary play's
    SCORES = TIERS  # by own letter: the most points to expect with it on the hottest square
    SAFE_SCORES = SCORES + OWN  # the same, if the opponent has no tile for that square
    HOOKS = SAFE_SCORES + OWN  # by own letter: the bingos that it hooks
    SAFE_HOOKS = HOOKS + OWN
    BESTS = SAFE_HOOKS + OWN

cdef enum:
    KEPT_FITS = 160
    LANE_FITS = MAX_SIDE + 2  # one for each square, and two for the span in hand
    WORD_SQUARES = (MAX_SIDE + 1) * MAX_SIDE  # by the length of a word and a square of it


cdef struct WordOdds:  # what the word list makes likely, for tiles that are drawn from a full set
    float words[MAX_RACK + 1][CROSSINGS]  # how many a rack makes, by its tiles used and the board letters
    float letters[MAX_KINDS][WORD_PLACES]  # how much likelier a letter is at a place than on a tile


cdef struct Fit:  # how well a square can be filled, if it allows just these letters
    u64 letters
    float safety  # roughly, the chance that the opponent holds none of them
    float own[OWN]  # 1 for each of the mover's letters among them
    float whole[WORD_PLACES]  # the share of the words that it lets pass
    float tiers[TIERS][WORD_PLACES]  # the same by the tier of the tile, without blanks


cdef struct Supply:  # the tiles that may come, as the mover sees them
    Rules *rules
    WordOdds *odds
    float shares[MAX_KINDS]  # of the unseen tiles
    u8 tier[MAX_KINDS]
    int tier_points[TIERS]  # the mean face value of the unseen tiles of a tier, in half points
    float tier_halves[TIERS]  # the same again
    float tier_held[TIERS]  # roughly, the chance that a rack holds one
    u8 own[OWN]  # the mover's letters, each once; then 0
    float own_points[OWN]  # in half points
    float own_odds[WORD_PLACES][OWN]
    u64 playable  # the letters that are unseen or the mover's; all, if a blank is
    Fit free
    int fit_count
    Fit fits[KEPT_FITS]  # a cache
    u8 slots[256]  # its hash table: places in `fits`, from 1


cdef struct LaneSpots:
    bint is_open  # False if it has no anchor; the rest is then not set
    float bests[BESTS]
    float sums[SUMS]


cdef void take_supply(Supply *supply, Rules *rules, WordOdds *odds, Rack *rack, i16 *unseen) noexcept nogil
cdef void find_spots(Supply *supply, Board *board, int number, LaneSpots *spots) noexcept nogil
