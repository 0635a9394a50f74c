"""The methods of Ma et al., which choose a candidate by its hits in a corpus and by nothing else."""
