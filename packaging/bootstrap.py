"""Run, test or bundle Longthread from a checkout: python packaging/bootstrap.py --help

Every Python must be able to parse this file, so that an old one reaches the message.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Longthread needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".")

if __name__ == "__main__":
    from commands import main

    sys.exit(main(sys.argv[1:]))
