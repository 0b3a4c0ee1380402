"""From a task to picks: objectives, the optimizer, candidates, budgets and order."""
