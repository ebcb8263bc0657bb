"""What a person sees on the page: its heading, its picture and its price."""
