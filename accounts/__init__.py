"""People: sign-in, invitations, tokens, the style profile and who owns which closet."""
