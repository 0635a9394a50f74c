"""Find the Japanese in prose, and tell which of it waits for English. Runs on every keystroke."""
