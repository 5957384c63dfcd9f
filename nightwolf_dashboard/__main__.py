"""`python -m nightwolf_dashboard SERVER PORT FOLDER`, as the `nightwolf` command runs it."""

import os
import sys
from pathlib import Path

from nightwolf_dashboard.app import serve
from nightwolf_dashboard.party import PARTY_LINK, Party

if __name__ == "__main__":
    server, port, folder = sys.argv[1:]
    link = os.environ.get(PARTY_LINK)
    serve(server, int(port), Path(folder), Party(link) if link else None)
