"""The interactive viewer: `render` draws a view, `control` changes it, and `app` shows it."""
