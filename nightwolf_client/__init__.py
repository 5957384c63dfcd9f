"""Play Nightwolf from Python. Start with `Player`; `__init__.pyi` lists the public names."""

import lazy_loader

# Loaded on first use, so that the command line answers before the Ethereum libraries are imported.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
