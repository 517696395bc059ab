"""One turn from start to end, and the work between turns. The only door for `ui` and `cli`."""
