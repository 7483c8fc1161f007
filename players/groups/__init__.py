"""Groups, such as a family across households or a class, with their members and pupils."""
