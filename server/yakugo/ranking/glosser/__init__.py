"""English for what no dictionary entry covers, after Knight et al.: many paths, and a language model to choose."""
