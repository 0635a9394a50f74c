"""From a gap to its ranked equivalents: candidates, their forms, the evidence for each, and the score."""
