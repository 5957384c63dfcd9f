"""Browser wallets. The page passes calls on, and a wallet's key never leaves the wallet."""
