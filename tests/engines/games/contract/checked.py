"""`python -m tests.engines.games.contract.checked NAME` runs compiled code, and prints what it found.

It is run with Numba's bounds checks on, which need a process of their own. Compiling is slow, so
each game's rules are checked by one small kernel, and the searches on one small game with dice.
"""

import json
import sys

from engines import rules
from engines.catalog import game_named, player_named
from engines.random_numbers import Generator, seed_generator
from engines.rules import CHANCE, ONGOING
from engines.runtime.kernels import Source, best_kernel
from engines.structs import Rows, Struct, rows
from tests.engines.fingerprint import fingerprint
from tests.engines.helpers import awaits_a_move, random_game, searched
from tests.engines.toys import DICE

MOST_MOVES = {
    "checkers": "B:WK29:BK1,K2,K3,K9,K10,K11,K17,K18,K19,K25,K26,K27",
    "backgammon": "AAAAkVJKpZQAAA 11",
    "chess": "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
}
SEARCHES = (
    "deepening:depth=4",
    "deepening:depth=5,replies=on,pvs=on,aspiration=on,star1=on,reductions=on,futility=on",
    *(f"mcts:trials=60,solver=on,cutoff=9,dice={how}" for how in ("chance", "determinize")),
)
PRIME = 1_000_003


class Bench(Struct):
    states: Rows = rows(2, "state")
    moves: Rows = rows(1, "moves")
    generator: Generator


def ask_everything(bench: Bench, row: int) -> float:
    """A sum over every question that a search may ask of this state and its children."""
    state, child, moves = bench.states[row], bench.states[1], bench.moves[0]
    total = rules.evaluate(state) + rules.key(state) % PRIME + rules.reversible_plies(state)
    total += rules.must_respond(state) + 2 * rules.forcing_moves(state, moves)
    total += rules.random_move(state, moves, bench.generator) % PRIME
    for index in range(rules.legal_moves(state, moves)):
        for slot in range(rules.STATE_SIZE):
            child[slot] = state[slot]
        rules.play(child, moves[index])
        total += (index + 1) * (
            rules.move_priority(state, moves[index]) + moves[index] % PRIME + rules.winner(child)
        )
        total += rules.is_quiet(state, moves[index]) + 2 * rules.loses_exchange(state, moves[index])
        total += rules.faces_attack(child)
        if rules.winner(child) == ONGOING and rules.to_move(child) != CHANCE:
            total += rules.key(child) % PRIME
    return total


def kernel_for(game, kernels):
    return kernels(Source(ask_everything, player_named("deepening", game).binding))


def answers(game, kernels):
    kernel, found = kernel_for(game, kernels), []
    bench = kernel.new(Bench)
    seed_generator(bench.generator, 1)
    crowded = game.read_position(MOST_MOVES.get(game.name, "start"))
    for position in filter(awaits_a_move, [crowded, *random_game(game, 0), *random_game(game, 1)]):
        bench.states[0][:] = position.state
        found.append(kernel.run(bench, 0))
    return {"compiled": kernel.compiled, "found": found}


def trees(kernels):
    positions = list(filter(awaits_a_move, random_game(DICE, 0)))[:3]
    searches = [searched(position, spec, 1, kernels) for position in positions for spec in SEARCHES]
    return {
        "compiled": any(search.decision.compiled for search in searches),
        "found": [fingerprint(search) for search in searches],
    }


def findings(name, kernels):
    return trees(kernels) if name == "searches" else answers(game_named(name), kernels)


def main(name):
    kernel = kernel_for(DICE if name == "searches" else game_named(name), best_kernel)
    try:
        kernel.run(kernel.new(Bench), 2)
    except IndexError:  # so the checks really are on
        print(json.dumps(findings(name, best_kernel)))


if __name__ == "__main__":
    main(sys.argv[1])
