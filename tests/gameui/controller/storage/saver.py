"""Plays and saves without a pause until it is killed. It prints each game's moves once they are on disk."""

from random import Random

from gameui.arguments import window_parser
from gameui.controller.startup import Beginning

if __name__ == "__main__":
    beginning = Beginning(window_parser().parse_args(["-p", "human", "-p", "human"]))
    session, chooser = beginning.new_session(), Random(1)
    beginning.sit_down(session)
    while True:
        if len(session.match.turns) == 6:
            session.new_game()
        session.play(chooser.choice(session.match.position.moves))
        session.update(0)
        session.autosave.finish(60)
        print(session.match.position.text, flush=True)
