"""One turn from start to end, and the work between turns. The only door for `ui` and `cli`.

Start at `assistant.Assistant` for the parts, and at `turn.Turns` for a turn.
"""
