"""Plays and saves without a pause until it is killed. It prints each game's moves once they are on disk."""

from random import Random

from gameui.arguments import window_parser
from gameui.controller.startup import Startup

if __name__ == "__main__":
    startup = Startup(window_parser().parse_args(["-p", "human", "-p", "human"]))
    session, chooser = startup.new_session(), Random(1)
    startup.load_game(session)
    while True:
        if len(session.game_tree.turns) == 6:
            session.new_game()
        session.mode.play(chooser.choice(session.game_tree.position.moves))
        session.update(0)
        session.autosave.finish(60)
        print(session.game_tree.position.text, flush=True)
