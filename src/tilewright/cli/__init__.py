"""The commands. They parse arguments, call the library and show the result."""
