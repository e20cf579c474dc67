"""From pictures of roles to coloured characters. Nothing here knows a puzzle."""
