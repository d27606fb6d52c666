"""The peers' side of each race. Each is imported only when it is asked for, since any may be missing."""

from typing import Any

from benchmarks.searches.our_jobs import EXPLORATION, OPENING_ROLL
from benchmarks.timing import Job

OPEN_SPIEL_NAMES = {"tictactoe": "tic_tac_toe", "connect4": "connect_four"}
# Its results run from -1 to 1 and ours from 0 to 1, so twice the constant grows a like tree.
UCT_C = 2 * EXPLORATION


def open_spiel_opening(game_name: str) -> Any:
    import pyspiel

    state = pyspiel.load_game(OPEN_SPIEL_NAMES.get(game_name, game_name)).new_initial_state()
    if state.is_chance_node():
        names = {state.action_to_string(roll): roll for roll, _ in state.chance_outcomes()}
        state.apply_action(
            next(roll for name, roll in names.items() if OPENING_ROLL in name or OPENING_ROLL[::-1] in name)
        )
    return state


def open_spiel_mcts(game_name: str, trials: int) -> Job:
    import pyspiel

    state = open_spiel_opening(game_name)
    game = state.get_game()

    def job(seed: int) -> int:
        playouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
        bot = pyspiel.MCTSBot(
            game, playouts, UCT_C, trials, max_memory_mb=1000, solve=False, seed=seed, verbose=False
        )
        return bot.mcts_search(state).explore_count

    return job


def open_spiel_python_mcts(game_name: str, trials: int) -> Job:
    from numpy.random import RandomState
    from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

    state = open_spiel_opening(game_name)
    game = state.get_game()

    def job(seed: int) -> int:
        random = RandomState(seed)
        bot = MCTSBot(
            game, UCT_C, trials, RandomRolloutEvaluator(1, random), solve=False, random_state=random
        )
        return bot.mcts_search(state).explore_count

    return job


def easy_ai_negamax(depth: int) -> Job:
    from easyAI import Negamax
    from easyAI.games.ConnectFour import ConnectFour

    class Counted(ConnectFour):
        moves_made = 0

        def make_move(self, column: int) -> None:
            Counted.moves_made += 1
            super().make_move(column)

    def job(_seed: int) -> int:
        Counted.moves_made = 0
        # It copies the players along with each position, so it is given none to copy.
        Negamax(depth)(Counted([None, None]))
        return 1 + Counted.moves_made

    return job


def python_chess_perft(depth: int) -> Job:
    import chess

    def perft(board: chess.Board, depth: int) -> int:
        if depth == 0:
            return 1
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += perft(board, depth - 1)
            board.pop()
        return total

    return lambda _seed: perft(chess.Board(), depth)
