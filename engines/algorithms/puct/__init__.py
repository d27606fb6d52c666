"""AlphaZero's search: MCTS with a policy and value network in place of playouts, and how it learns."""
