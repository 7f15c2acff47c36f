"""Score sheets: games as people write them down, often with no squares."""
