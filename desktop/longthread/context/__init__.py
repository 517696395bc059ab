"""The context engine: pure functions from stored items and a budget to a plan."""
