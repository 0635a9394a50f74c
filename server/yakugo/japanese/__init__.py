"""Japanese on its own: its script, morphemes, endings and readings. No dictionary of English is involved."""
