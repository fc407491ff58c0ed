"""The ways in which a page reaches a browser. Only these import Streamlit or Starlette."""
