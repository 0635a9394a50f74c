"""Find the words, terms and templates that translate each other in pairs of sentences."""
