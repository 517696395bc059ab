import sys
from pathlib import Path

# packaging/ is a folder of scripts that import each other by bare name.
sys.path.insert(0, str(Path(__file__).parents[2] / "packaging"))
