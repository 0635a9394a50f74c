"""English on its own: sentences, articles, word forms and the words around a gap."""
