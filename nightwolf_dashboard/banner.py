"""The picture at the head of the hall and of the Althing."""

import streamlit as st


def show_banner(title: str, motto: str) -> None:
    with st.container(key="banner", gap=None):
        st.title(title, anchor=False)
        st.markdown(f"*{motto}*")
