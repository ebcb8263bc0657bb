"""Other wardrobe apps. Each has a module that puts its data into Wearly's words."""
