"""Corpora in an OpenSearch cluster: an index for each, with a record for each sentence and for each file."""
