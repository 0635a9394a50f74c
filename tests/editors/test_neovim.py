import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("nvim") and not os.environ.get("CI"), reason="Neovim is not installed")
@pytest.mark.parametrize("script", ["neovim.lua", "plugin.lua"])
def test_writing_in_neovim(script, tmp_path, monkeypatch, stand_in, set_user_settings):
    set_user_settings(stand_in.settings("cache_days = 0"))
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))
    command = ["nvim", "--clean", "-n", "--headless", "-l", Path(__file__).with_name(script)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stdout) == (0, "all steps passed\n"), done.stderr
