"""Tables to play at without `await`, in `ape console` or a script. Start with `start_table`."""

import lazy_loader

# Loaded on first use, so that the console opens as quickly as it would without us.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
