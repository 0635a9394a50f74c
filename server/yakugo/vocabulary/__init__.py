"""The user's own words: imported dictionaries, and the glossaries."""
