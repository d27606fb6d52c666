"""What `analyse` saves for --export and --frames."""

import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from engines.algorithms.base import Search
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.system.background import CancelToken, interruptibly
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.exported_steps import USUAL_FRAMES, ExportedSteps
from gameui.export.exported_tree import ExportedTree, frame_of
from gameui.export.formats import MAX_DRAWN, Format, format_of
from gameui.export.steps import FRAMES, StepFormat
from gameui.showable import print_text


def exports_wanted(options: Namespace) -> list[tuple[Format | StepFormat, Path]]:
    """Whatever can be wrong with an export is refused here, before a search that may be long."""
    exports = [(format_of(options.export), options.export)] if options.export else []
    if options.frames:
        exports.append((FRAMES, options.frames))
    if options.max_frames and not any(isinstance(form, StepFormat) for form, _ in exports):
        raise InputError("--max-frames samples the steps, so it needs --frames or --export OUT.gif")
    if not exports:
        if options.levels is not None:
            raise InputError("--levels says how much to export, so it needs --export")
        if options.theme:
            raise InputError("--theme colours an exported picture, so it needs --export")
        if options.view:
            raise InputError("--view says what to export, so it needs --export")
        return []
    if options.view == "map" and options.levels is not None:
        raise InputError("a map shows every level, so --levels is only for --view cards")
    if options.positions is not None:
        flag = "--export" if options.export else "--frames"
        raise InputError(f"{flag} saves one tree, so it takes --position and not --positions")
    if len(exports) > 1 and options.export.resolve().is_relative_to(options.frames.resolve()):
        raise InputError("the folder of --frames is for frames alone, so --export must be outside it")
    for form, path in exports:
        if options.view == "map" and isinstance(form, Format):
            form.check_for_maps()
        form.check_target(path)
    return exports


def export(search: Search, form: Format | StepFormat, path: Path, options: Namespace) -> None:
    exported = _exported(search, options, form.most_nodes if isinstance(form, Format) else MAX_DRAWN)
    if isinstance(form, StepFormat):
        contents = _save_steps(form, ExportedSteps(exported, options.max_frames or USUAL_FRAMES), path)
    elif options.view == "map":
        form.save(ExportedMaps([ExportedMap(exported.frame)]), path)
        contents = "a map of the whole search"
    else:
        form.save(exported, path)
        depth = len(exported.frame.layout.rows) - 1
        contents = f"{count_of(form.nodes_in(exported), 'node')} in {count_of(depth, 'level')}"
        if options.levels and depth < options.levels:
            contents += ", which is all that the search reached"
    print_text(f"plyscope: saved {str(path)!r}: {contents}", file=sys.stderr)


def _exported(search: Search, options: Namespace, most_nodes: int) -> ExportedTree:
    theme = options.theme or ""
    if options.view != "map":
        return ExportedTree(interruptibly(partial(frame_of, search, options.levels, most_nodes)), theme=theme)
    from gameui.export.pictures import maps, start  # they load pygame

    start(theme)
    return ExportedTree(interruptibly(partial(maps.whole_map_of, search)), theme=theme)


def _save_steps(form: StepFormat, steps: ExportedSteps, path: Path) -> str:
    from rich.console import Console
    from rich.progress import track

    console, total = Console(stderr=True), len(steps.numbers)
    with closing(form.save(steps, path, CancelToken())) as saving:  # so that Ctrl+C leaves nothing behind
        for _ in track(
            saving, "Drawing", total, console=console, transient=True, disable=not console.is_terminal
        ):
            pass
    return steps.contents
