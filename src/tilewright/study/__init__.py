"""Learning from games: a player's own games and their reviews, puzzles, and anagram cards."""
