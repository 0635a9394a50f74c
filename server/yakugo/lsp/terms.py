"""The commands that mine terms, and that add to the glossary and the dictionaries."""

import asyncio
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from lsprotocol import types

import yakugo
from yakugo import Imported, InputError, terminology
from yakugo.jobs import PROCESSES, run_in_process
from yakugo.lsp.arguments import buffer_key, is_set, range_key, text_key, texts_key, uri_key
from yakugo.lsp.buffers import path_of
from yakugo.lsp.job_files import Given, given, open_pair, output_path, save_and_show
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.mining import pairs as pair_reader
from yakugo.progress import Progress
from yakugo.settings import project_folder
from yakugo.vocabulary import formats

ADD_TERM, SAVE_TERMS = "yakugo.addToGlossary", "yakugo.saveToGlossary"
MINED_ENDING = ".terms.tsv"
_PAIRED_SUFFIXES = (".tsv", ".csv", ".tmx", ".xlsx", ".gz", ".xz")


async def mine(server: Server, *arguments: Any) -> dict[str, object]:
    uris = texts_key(arguments, "uris") or [uri for uri in list(server.buffers)[-1:] if _is_paired(uri)]
    if not (is_paired := bool(uris) and all(map(_is_paired, uris))):
        if len(uris) > 2:
            raise InputError("give files of aligned pairs, or one document and its translation.")
        uris = list(open_pair(server, *[*uris, "", ""][:2]))
    output = output_path(server, "", tuple(uris), MINED_ENDING)
    output = output.with_name(output.name.replace(".aligned.", "."))
    with work_done_progress(server, "Mining terms") as progress:
        data, count = await run_in_process(partial(_mined, [given(server, uri) for uri in uris], is_paired), progress)
    uri = await save_and_show(server, output, data)
    server.tell(f"Terms: {count:,}. Delete the wrong lines, then save to the glossary.", types.MessageType.Info)
    return {"output": uri, "entries": count}


async def save_terms(server: Server, *arguments: Any) -> dict[str, object]:
    with work_done_progress(server, "Saving to the glossary") as progress:
        imported = await run_in_process(partial(_saved, given(server, uri_key(server, arguments))), progress)
    return _told(server, imported)


async def import_dictionary(server: Server, *arguments: Any) -> dict[str, object]:
    if (path := path_of(uri_key(server, arguments))) is None:
        raise InputError("a dictionary to import must be a saved file.")
    with work_done_progress(server, "Importing the dictionary") as progress:
        imported = await run_in_process(partial(_imported, path, text_key(arguments, "name") or None), progress)
    return _told(server, imported)


async def add_term(server: Server, *arguments: Any) -> dict[str, str]:
    """By default, the word at the cursor with the English that it shows."""
    japanese, english, project = text_key(arguments, "japanese"), text_key(arguments, "english"), None
    if not (japanese and english):
        buffer = buffer_key(server, arguments)
        finding = buffer.finding_at(*range_key(server, buffer, arguments))
        flag = await server.ranked(buffer, finding) if finding and finding.code == "japanese" else None
        if not (finding and flag and (english or flag.suggestions)):
            raise InputError("there is no Japanese to ask about here.")
        shown = buffer.shown.last.get(flag.text)
        offers = shown.suggestions[shown.index :] if shown else flag.suggestions
        japanese, usual = offers[0].term if offers else (flag.text, "")
        english = english or usual
    if is_set(arguments, "project"):
        if not (folder := buffer_key(server, arguments).folder):
            raise InputError("save a document first, so that the result has a folder to go to.")
        project = project_folder(folder, Path(root) if (root := server.workspace.root_path) else None)
    await asyncio.to_thread(yakugo.add_term, japanese, english, project=project)
    server.tell(f"Added to the glossary: {japanese} → {english}", types.MessageType.Info)
    server.refresh_all()
    return {"japanese": japanese, "english": english}


def _is_paired(uri: str) -> bool:
    return uri.lower().endswith(_PAIRED_SUFFIXES)


def _told(server: Server, imported: Imported) -> dict[str, object]:
    for line in imported.skipped:
        server.log(line)
    summary = f"{imported.name}: terms added: {imported.terms:,}."
    server.tell(f"{summary} The log has warnings." if imported.skipped else summary, types.MessageType.Info)
    server.rank_again()
    return imported._asdict()


def _mined(documents: list[Given], is_paired: bool, progress: Progress) -> tuple[bytes, int]:
    if is_paired:
        pairs = chain.from_iterable(
            yakugo.read_pairs([each]) if isinstance(each, Path) else pair_reader.read_text(iter([each.text]), each.name)
            for each in documents
        )
    else:
        links = yakugo.align(documents[0], documents[1], progress=progress).pairs
        pairs = chain((link.source_text, link.english_text) for link in links if not link.is_doubtful)
    terms = yakugo.mine(pairs, least_score=terminology.LIKELY, processes=PROCESSES, progress=progress)
    return yakugo.format_terms(terms).encode(), len(terms)


def _saved(document: Given, progress: Progress) -> Imported:
    if isinstance(document, Path):
        return yakugo.import_glossary(document)
    count = yakugo.save_terms(formats.read_text(document.text, document.name, skipped := formats.Skipped()))
    return Imported("glossary", count, skipped.lines())


def _imported(path: Path, name: str | None, progress: Progress) -> Imported:
    return yakugo.import_dictionary(path, name, progress=progress)
