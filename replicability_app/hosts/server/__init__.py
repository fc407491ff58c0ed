"""The routes behind the stage, and the embeds. They need Starlette, and not Streamlit."""
