"""What a network holds, its file, and where networks are kept."""
