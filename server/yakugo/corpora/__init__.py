"""The user's English corpora: from files to `yakugo_corpus`, and back."""
