"""Store, tag and count English sentences. It knows nothing of file formats, Japanese or editors.

`writer.Writer` fills a corpus, `index.Index` searches corpora, and `phrases.PhraseCounts` holds counts without
their text. `cluster` and `web` count on other machines. docs/architecture.md describes the files.
"""
