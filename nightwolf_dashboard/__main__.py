"""`python -m nightwolf_dashboard SERVER PORT FOLDER`, as `nightwolf play` runs it."""

import sys
from pathlib import Path

from nightwolf_dashboard.app import serve

if __name__ == "__main__":
    server, port, folder = sys.argv[1:]
    serve(server, int(port), Path(folder))
