# The numbers that the kernel and the Python packages share. The kernel cimports them from here, and
# `cpdef` makes each an int of the module constants.py as well.

cpdef enum:  # limits
    MAX_SIDE = 25  # squares along one side of a board
    MAX_RACK = 9
    MAX_KINDS = 64  # kinds of tile: the blank, which is kind 0, and up to 63 letters
    MAX_TILES = 1000  # in a set
    MAX_PLAYERS = 4
    MAX_MOVES = 10000000  # in one list of moves
    MAX_CANDIDATES = 1000  # in one simulation
    LONGEST_WORD = 64  # tiles in a word of a lexicon
    PATIENCE = 100  # scoreless turns after which players pass, so that every game ends

cpdef enum:  # a tile on the board is its letter's code, with BLANK_BIT if it is a blank
    BLANK_BIT = 0x80
    LETTER_BITS = 0x3F

cpdef enum:  # kinds of move
    PLACE = 0
    EXCHANGE = 1
    PASS = 2

cpdef enum:  # equity, and the shapes of Valuation's arrays
    POINT = 100  # equity is counted in hundredths of a point
    COPIES = MAX_RACK  # of one kind in a leave, as the model allows for
    SHORTEST_DRAW = 1 - MAX_RACK  # the bag less the tiles placed, at its lowest; below 0 the draw falls short
    LATE_TERMS = 24  # one for each value of that from SHORTEST_DRAW up
    MARGIN_SCALE = 410  # of an estimated final margin, by which the log-odds of winning rise by one
    DRAW_ROW = MAX_KINDS  # of the unseen-tiles adjustment, after a row for each kind kept
    ADJUSTMENT_ROWS = DRAW_ROW + 1

cpdef enum:  # the shapes of a network's arrays
    WORD_PLACES = 16  # kinds of place in a word: see `place_in_word`
    CROSSINGS = 4  # board letters in a word: none, one, two, or more
    FIRST_UNITS = 64  # in the first hidden layer
    SECOND_UNITS = 32
    HEAVIEST_WEIGHT = 16000  # of the first layer: a byte times this for each input fits 32 bits
    NETWORK_STAGES = 4  # a move from an empty bag, or one that leaves it empty, under a rack, or fuller
    NETWORK_OUTPUTS = 3  # for each stage: points of spread; log-odds; a share by which the log-odds grow
    LESSON_MOVES = 8  # the most labelled moves of a turn
