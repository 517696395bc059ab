"""`python -m longthread`."""

from longthread.cli import main

if __name__ == "__main__":
    main()
