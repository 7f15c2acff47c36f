"""One module for each `tilewright` command, imported only when it is run."""
