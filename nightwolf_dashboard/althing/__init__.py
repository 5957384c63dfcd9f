"""The Althing's pages."""
