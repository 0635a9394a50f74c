"""A model hub on the loopback interface, with a tiny model of ModernBERT's shape."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import safetensors.numpy

from yakugo.model.source import ModelFile, ModelSource

HIDDEN, VOCABULARY = 32, 50368


def tiny_model(tokenizer):
    config = {
        "hidden_size": HIDDEN,
        "num_attention_heads": 2,
        "num_hidden_layers": 2,
        "global_attn_every_n_layers": 3,
        "local_attention": 8,
        "global_rope_theta": 160000.0,
        "local_rope_theta": 10000.0,
        "norm_eps": 1e-5,
    }
    rows = {"attn.Wqkv": 3 * HIDDEN, "attn.Wo": HIDDEN, "mlp.Wi": 2 * HIDDEN, "mlp.Wo": HIDDEN}
    rows = {f"model.layers.{layer}.{name}": size for layer in (0, 1) for name, size in rows.items()}
    rows |= {"model.embeddings.tok_embeddings": VOCABULARY, "head.dense": HIDDEN}
    norms = ["head.norm", "model.embeddings.norm", "model.final_norm"]
    norms += ["model.layers.0.mlp_norm", "model.layers.1.mlp_norm", "model.layers.1.attn_norm"]
    shapes = {f"{name}.weight": (size, HIDDEN) for name, size in rows.items()}
    shapes |= {f"{name}.weight": (HIDDEN,) for name in norms} | {"decoder.bias": (VOCABULARY,)}
    random = np.random.default_rng(0)
    weights = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": tokenizer,
        "model.safetensors": safetensors.numpy.save(weights),
    }


class Hub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = dict(files)
        pins = (ModelFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in files.items())
        self.source = ModelSource("test/tiny", "0" * 40, tuple(pins))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.takes_ranges = True
        self.stall = None  # The file that stops halfway, until `go_on` is set.
        self.go_on = threading.Event()

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.takes_ranges else 0
        hub.requests.append((self.path, start))
        if name not in hub.files:
            self.send_error(404)
            return
        data = hub.files[name][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: len(data) // 2])
        if name == hub.stall:
            hub.go_on.wait(60)
        self.wfile.write(data[len(data) // 2 :])

    def log_message(self, *arguments):
        pass
