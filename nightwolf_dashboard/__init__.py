"""The players' page: Streamlit over the public API of `nightwolf_client`."""
