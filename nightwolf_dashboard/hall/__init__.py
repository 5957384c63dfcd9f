"""The page between games, in Streamlit's own widgets."""
