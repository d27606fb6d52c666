"""The process that has a whole list of kernels compiled, game by game, before anybody needs them.

Its parent sends the name of a game's rules whenever that game should come next. It goes on if the parent
ends, and ends itself with the list. If it is killed, the next one resumes with what is not yet in the cache.
"""

from collections.abc import Iterator
from itertools import groupby
from pkgutil import resolve_name

from engines.runtime import cache as disk
from engines.runtime.kernels import Source
from engines.runtime.warm_up import worker
from engines.runtime.warm_up.locks import try_lock
from engines.runtime.warm_up.record import Record
from engines.system.child_process import LOWEST_PRIORITY, ChildProcess, Parent


def compile_list(parent: Parent, list_name: str, first_rules: str) -> None:
    with try_lock(disk.root() / "list.lock") as is_held:
        if not is_held:  # another window has started the same work
            return
        record = Record(list_name)
        sources = [source for source in resolve_name(list_name)() if source.is_compilable]
        waiting = [source for source in sources if not source.is_cached]
        # A game's kernels share much of their code, so one worker compiles them all. Numba never frees its
        # memory, so the next game gets a new one.
        for _, game_sources in groupby(_in_order(waiting, first_rules, parent), _rules_of):
            with ChildProcess(worker.compile_listed, niceness=LOWEST_PRIORITY) as child:
                answers = child.messages()
                for source in game_sources:
                    child.send(source.arguments)
                    next(answers, None)  # a failure is reported when that kernel is needed
        record.write(source.folder for source in sources)


def _in_order(waiting: list[Source], rules: str, parent: Parent) -> Iterator[Source]:
    """Stays with one game until it is finished, or the parent names another."""
    while waiting:
        while parent.has_message():
            named = parent.receive()
            rules = named if named in map(_rules_of, waiting) else rules
        source = next((each for each in waiting if _rules_of(each) == rules), waiting[0])
        rules = _rules_of(source)
        waiting.remove(source)
        yield source


def _rules_of(source: Source) -> str:
    return source.binding.rules.__name__
