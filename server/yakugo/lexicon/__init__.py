"""The built-in word data: JMdict, English inflections and the translation table, in one SQLite file."""
