"""Longthread: a desktop chat for local models with a layered, inspectable context engine."""
