"""Copying, pasting and setting up a position: the actions, their keys and their menu items."""

from functools import partial

from engines.errors import InputError, quoted
from engines.model.editing import editor_for
from engines.model.game import Position
from gameui.controller.play.notices import as_sentence
from gameui.controller.setup.pasting import read_pasted, text_of
from gameui.controller.setup.position_setup import PositionSetup
from gameui.desktop.host import Host
from gameui.desktop.setup.page import SetupPage
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item


def position_items(screen: Host) -> list[Item]:
    items = [
        Item("Copy position", partial(copy_position, screen), "Ctrl+C"),
        Item("Paste position", partial(paste_position, screen), "Ctrl+V"),
    ]
    if editor_for(screen.session.game):
        items.append(Item("Set up a position…", partial(set_up_position, screen), "Ctrl+P"))
    return items


def position_shortcuts(screen: Host) -> list[Shortcut]:
    copy, paste = partial(copy_position, screen), partial(paste_position, screen)
    return [
        Shortcut("Ctrl+C, V", "Copy the position, or paste one", {"ctrl+c": copy, "ctrl+v": paste}),
        Shortcut("Ctrl+P", "Set up a position", {"ctrl+p": partial(set_up_position, screen)}),
    ]


def copy_position(screen: Host) -> None:
    text = text_of(screen.shown_position)
    clipboard.copy(text)
    screen.session.notices.confirm(f"Copied {quoted(text)}")


def paste_position(screen: Host) -> None:
    session, text, game = screen.session, clipboard.paste(), screen.session.game
    try:
        position = read_pasted(text, game, session.games.plugins)
    except InputError as error:
        session.notices.alert(as_sentence(f"Nothing was pasted: {error}"))
        return
    _play_from(screen, position)
    news = "Pasted the position." if position.game is game else f"Pasted a position in {position.game.title}."
    session.notices.announce(news)
    for notice in position.notices:
        session.notices.complain(as_sentence(notice))


def set_up_position(screen: Host) -> None:
    session = screen.session
    if editor := editor_for(session.game):
        work = PositionSetup(editor, screen.shown_position)
        screen.ui.open(SetupPage(screen.ui, work, session.flipped, partial(_play_from, screen)))
    else:
        session.notices.refuse("This game's positions cannot be set up by clicking. Paste one instead.")


def _play_from(screen: Host, position: Position) -> None:
    screen.session.new_game(position)
    screen.session.searches.warm_up(screen.session.players)
