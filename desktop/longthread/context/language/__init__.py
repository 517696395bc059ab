"""Reading English and Chinese without a model. Word lists are data, in `lexicons/`."""
