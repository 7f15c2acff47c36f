"""The user's defaults, and the one SQLite database.

To add a table, append its migration and give it a module like `games`.
"""
