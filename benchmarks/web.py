"""Score the web tier: `python -m benchmarks.web SMALL PROBLEMS WORK`.

SMALL is the writer's corpus. WORK is the folder of `benchmarks.corpus`, whose index stands in for the web
behind a loopback service that speaks infini-gram's format.
"""

import argparse
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import yakugo
from yakugo.corpora.store import Store
from yakugo_corpus.index import Index
from yakugo_corpus.query import phrase


def service(index: Index, requests: list[str]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            requests.append(query := json.loads(self.rfile.read(int(self.headers["Content-Length"])))["query"])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"count": index.count(phrase(query)), "approx": False}).encode())

        def log_message(self, *arguments: object) -> None: ...

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("small", "problems", "work"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    os.environ["YAKUGO_HOME"] = str(arguments.work)
    requests: list[str] = []
    if (index := Store().index()) is None:
        parser.error("run benchmarks.corpus on WORK first")
    port = service(index, requests).server_port
    problems = [problem for problem in yakugo.read_problems(arguments.problems) if problem.is_paper_like]
    with TemporaryDirectory() as home:
        os.environ["YAKUGO_HOME"] = home
        yakugo.Corpora().add(arguments.small, "small")
        engine = yakugo.Engine()
        for method, enabled in (("contentive", False), ("integrated", True), ("auto", False), ("auto", True)):
            settings = f'enabled = {json.dumps(enabled)}\ncache_days = 0\ninfini-gram.url = "http://127.0.0.1:{port}/"'
            Path(home, "yakugo.toml").write_text(f"[web]\n{settings}")
            requests.clear()
            score = yakugo.evaluate(engine, problems, method)
            figures = "  ".join("{:.1f} ({:.1f}–{:.1f})".format(*share) for share in score[2:] if share)
            print(f"{method:11} web {'on ' if enabled else 'off'}  {figures}  {len(requests):,} requests", flush=True)


if __name__ == "__main__":
    main()
