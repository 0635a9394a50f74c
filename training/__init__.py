"""Scripts that rebuild the figures in `server/yakugo/data`. See docs/training.md."""
