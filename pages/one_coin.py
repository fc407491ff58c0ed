from replicability_app.hosts.streamlit.page import show

show("one-coin")
