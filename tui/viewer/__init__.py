"""The interactive viewer. Each folder imports only from those before it.

`recordings` holds what is shown, `render` draws a view of it, `control` changes the view, `demo`
scripts a tour, and `app` connects them to Textual.
"""
