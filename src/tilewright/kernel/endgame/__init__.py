"""The endgame search: move lists, move ordering, remembered values and the search itself."""
