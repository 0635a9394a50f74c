"""Run OpenSearch nodes on the loopback interface, for the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

ENVIRONMENT = "YAKUGO_TEST_OPENSEARCH"  # Names a conda environment that holds the package `opensearch`.
START_TIMEOUT_S = 180


@contextmanager
def running(count: int, heap: str = "512m") -> Iterator[list[str]]:
    """Yield the nodes' addresses, once they have formed a cluster."""
    prefix = Path(os.environ[ENVIRONMENT])
    home = prefix / "libexec" / "opensearch"
    (home / "plugins").mkdir(exist_ok=True)  # The package lacks it.
    user = "nobody" if os.geteuid() == 0 else None  # OpenSearch refuses to run as root.
    ports = [(_free_port(), _free_port()) for _ in range(count)]
    with ExitStack() as stack:
        nodes = []
        for number, (http, transport) in enumerate(ports):
            folder = Path(stack.enter_context(TemporaryDirectory()))
            shutil.copytree(home / "config", folder / "config")
            (folder / "config" / "jvm.options").write_text(_without_logs(home / "config" / "jvm.options"))
            for path in (folder, *folder.rglob("*")) if user else ():
                shutil.chown(path, user or "")
            settings = {
                "node.name": f"node{number}",
                "network.host": "127.0.0.1",
                "http.port": http,
                "transport.port": transport,
                "discovery.seed_hosts": ",".join(f"127.0.0.1:{port}" for _, port in ports),
                "cluster.initial_cluster_manager_nodes": "node0",
                "cluster.routing.allocation.disk.threshold_enabled": "false",
                "path.data": folder / "data",
                "path.logs": folder / "logs",
            }
            variables = {
                "PATH": os.environ["PATH"],
                "OPENSEARCH_JAVA_HOME": str(prefix / "lib" / "jvm"),
                "OPENSEARCH_JAVA_OPTS": f"-Xms{heap} -Xmx{heap}",
                "OPENSEARCH_PATH_CONF": str(folder / "config"),
                "OPENSEARCH_TMPDIR": str(folder),
            }
            command = [
                str(home / "bin" / "opensearch"),
                "--quiet",
                *(f"-E{key}={value}" for key, value in settings.items()),
            ]
            nodes.append(stack.enter_context(subprocess.Popen(command, env=variables, user=user, cwd=folder)))
            stack.callback(nodes[-1].kill)
        urls = [f"http://127.0.0.1:{http}" for http, _ in ports]
        deadline = time.monotonic() + START_TIMEOUT_S
        while not all(_is_ready(url, count) for url in urls):
            if time.monotonic() > deadline or any(node.poll() is not None for node in nodes):
                raise RuntimeError("OpenSearch did not start")
            time.sleep(0.5)
        yield urls


def _without_logs(options: Path) -> str:
    """These would write into the installation."""
    return "".join(line for line in options.read_text().splitlines(keepends=True) if "logs/" not in line)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def _is_ready(url: str, nodes: int) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(OSError), direct.open(f"{url}/_cluster/health?wait_for_nodes={nodes}&timeout=1s", timeout=5):
        return True
    return False
