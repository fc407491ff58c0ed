"""The Streamlit app: it gives the menu and the themes, and mounts the stage."""
