"""10,000 random edits, requests and cancelled commands over 20 documents: `pytest -s tests/long/soak.py`."""

import asyncio
import os
import random
import statistics
import time
import uuid
from contextlib import suppress

import psutil
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import editor, until
from test_document import OWN_PIECES, PIECES
from yakugo.document import Document

STEPS = int(os.environ.get("YAKUGO_TEST_STEPS", "10000"))
DOCUMENTS, LONGEST_TEXT = 20, 3000
LANGUAGES = {"text": "plaintext", "markdown": "markdown", "latex": "latex", "rst": "rst", "typst": "typst"}
LANGUAGES |= {"html": "html", "org": "org"}
FRAMES = ["We {} the method.", "The {} is clear.", "It was a {} result.", "They saw {} in 3 cases.", "It does not {}."]
WORDS = [
    "提案する",
    "結果",
    "効率的な",
    "画像処理装置",
    "依存しない",
    "ｻｰﾊﾞｰ",
    "3ヶ所",
    "森田",
    "観測された",
    "精度の改良",
    "令和5年",
    "検討を",
    "速度",
]
EXPECTED = (types.LSPErrorCodes.RequestCancelled.value, types.LSPErrorCodes.RequestFailed.value)


async def test_soak(tmp_path, capfd):
    chance, sizes, cancels = random.Random(0), [], []
    (tmp_path / "terms.tsv").write_bytes("".join(f"装置{n}\tdevice {n}\n" for n in range(300_000)).encode())

    def sentence():
        return f"{chance.choice(FRAMES).format(chance.choice(WORDS))} "

    async def cancelled(command, **argument):
        params, number = types.ExecuteCommandParams(command=command, arguments=[argument]), str(uuid.uuid4())
        answer = asyncio.wrap_future(e.client.protocol.send_request("workspace/executeCommand", params, msg_id=number))
        await asyncio.sleep(chance.random() ** 3 / 2)
        started = time.perf_counter()
        e.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(number))
        try:
            await answer
        except JsonRpcException as error:
            assert error.code in EXPECTED
        cancels.append(time.perf_counter() - started)

    async with editor() as e:
        published, server, documents = {}, psutil.Process(e.client._server.pid), []
        e.client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = lambda p: published.update({p.uri: p})
        for number in range(DOCUMENTS):
            markup = list(LANGUAGES)[number % len(LANGUAGES)]
            text = "\n\n".join(sentence() * 2 for _ in range(20))
            await e.open(text, (tmp_path / f"{number}.draft").as_uri(), LANGUAGES[markup])
            documents.append((markup, e.uri, e.text, e.version))
        for step in range(STEPS):
            markup, e.uri, e.text, e.version = documents[number := chance.randrange(DOCUMENTS)]
            at, kind = chance.randint(0, len(e.text)), chance.random()
            if kind < 0.65:
                marks = [*PIECES, *OWN_PIECES.get(markup, "").replace("·", "\0").split()]
                piece = sentence() if kind < 0.4 else chance.choice(marks).replace("\0", " ").replace("\ud800", "")
                end = min(at + chance.randint(0, 400 if len(e.text) > LONGEST_TEXT else 4), len(e.text))
                if "\r\n" not in (e.text[at - 1 : at + 1], e.text[end - 1 : end + 1]):  # No position lies there.
                    e.type(at, end, piece)
            elif kind < 0.97:
                at = chance.choice([each.end for each in Document(e.text, markup).findings()] or [at])
                if kind < 0.8:
                    if (actions := await e.actions(at)) and actions[0].edit and kind < 0.72:
                        e.apply(actions[0].edit)
                elif kind < 0.83:
                    await e.hints()
                else:
                    await e.ask(chance.choice([types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_COMPLETION]), at)
            elif kind < 0.992:
                await cancelled(chance.choice(["yakugo.replaceAll", "yakugo.insertArticles"]), uri=e.uri)
            else:
                command = chance.choice(["yakugo.importDictionary", "yakugo.addCorpus", "yakugo.mineCollocations"])
                await cancelled(command, uri=(uri := (tmp_path / "terms.tsv").as_uri()), uris=[uri])
            await until(lambda: published[e.uri].version == e.version)
            found = [each for each in published[e.uri].diagnostics if each.code != "article"]
            assert e.covered(found) == [e.text[each.start : each.end] for each in Document(e.text, markup).findings()]
            documents[number] = markup, e.uri, e.text, e.version
            sizes += [server.memory_info().rss / 1e6] * (step % 10 == 0)
        with suppress(psutil.NoSuchProcess):
            assert not [each for each in server.children() if "spawn_main" in " ".join(each.cmdline())]
        assert "internal error" not in e.messages
    assert "Traceback" not in capfd.readouterr().err
    fifths = [round(statistics.median(sizes[at * len(sizes) // 5 : (at + 1) * len(sizes) // 5])) for at in range(5)]
    with capfd.disabled():
        print(f"MB in each fifth: {fifths}. The slowest of {len(cancels)} cancels: {max(cancels):.2f} s.")
    assert fifths[4] < 1.05 * fifths[2]
