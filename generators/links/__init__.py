"""Jobs on parallel links."""
